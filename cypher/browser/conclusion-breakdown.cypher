// A conclusion score, reason by reason
// Put the id of any belief in place of 'car-free'.
// The conclusion score is the mean of `countsAs`. That is a reason's ReasonRank scaled by its status, or for an
// objection 100 minus that. A refuted or outdated reason is left out, and a belief brings its own conclusion score.
// Within a cycle, the score counts an earlier figure than the one shown here.
WITH 'default' AS space
MATCH (belief:Belief {space: space, id: 'car-free'})<-[link:SUPPORTS|OPPOSES]-(reason)
WHERE reason.held IS NULL
RETURN toInteger(round(reason.standing)) AS standing, reason.text AS text, toLower(type(link)) AS stance,
  round(reason.reasonRank) AS reasonRank, reason.lifecycle AS status,
  CASE WHEN reason.lifecycle IN ['REFUTED', 'OUTDATED'] THEN null
    WHEN link:SUPPORTS THEN round(reason.weightedScore, 1) ELSE round(100 - reason.weightedScore, 1) END AS countsAs,
  round(belief.conclusionScore) AS conclusion
ORDER BY stance DESC, reason.standing DESC
LIMIT 200
