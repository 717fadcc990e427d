// All beliefs, with their verdicts
// The verdict goes by the standing, from 0 to 100. A belief with no reasons has no verdict.
// `conclusion` is the conclusion score, a mean over the direct reasons, which conclusion-breakdown.cypher takes apart.
// `strength` adds up all the reasons, however few people back them.
WITH 'default' AS space
MATCH (belief:Belief {space: space})
WITH belief, toInteger(round(round(belief.standing, 9))) AS standing
RETURN
  CASE WHEN belief.reasonCount = 0 THEN null
    WHEN standing >= 80 THEN 'Strongly Supported' WHEN standing >= 60 THEN 'Moderately Supported'
    WHEN standing >= 40 THEN 'Contested' WHEN standing >= 20 THEN 'Weakly Supported'
    ELSE 'Likely False' END AS verdict,
  standing, belief.id AS id, belief.text AS text,
  round(belief.conclusionScore) AS conclusion, round(belief.strength) AS strength
ORDER BY belief.standing DESC
LIMIT 200
