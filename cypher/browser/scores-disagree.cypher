// Beliefs whose other scores lie far from the standing
// The verdict goes by the standing alone.
// `conclusion` is the conclusion score, a mean over the direct reasons, which conclusion-breakdown.cypher takes apart.
// `strength` adds up all the reasons, however few people back them.
WITH 'default' AS space
MATCH (belief:Belief {space: space})
WITH belief, toInteger(round(round(belief.standing, 9))) AS standing,
  abs(belief.standing - belief.conclusionScore) AS conclusionGap, abs(belief.standing - belief.strength) AS strengthGap
WHERE conclusionGap >= 15 OR strengthGap >= 15
RETURN
  CASE WHEN belief.reasonCount = 0 THEN null
    WHEN standing >= 80 THEN 'Strongly Supported' WHEN standing >= 60 THEN 'Moderately Supported'
    WHEN standing >= 40 THEN 'Contested' WHEN standing >= 20 THEN 'Weakly Supported'
    ELSE 'Likely False' END AS verdict,
  standing, belief.text AS text, round(belief.conclusionScore) AS conclusion, round(belief.strength) AS strength
ORDER BY conclusionGap + strengthGap DESC
LIMIT 25
