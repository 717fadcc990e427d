// The most contested beliefs
// Those with reasons on both sides, the standing nearest to 50 first.
// `conclusion` is the conclusion score, a mean over the direct reasons, which conclusion-breakdown.cypher takes apart.
// `strength` adds up all the reasons, however few people back them.
WITH 'default' AS space
MATCH (belief:Belief {space: space})
WITH belief, toInteger(round(round(belief.standing, 9))) AS standing,
  COUNT { ()-[:SUPPORTS]->(belief) } AS pros, COUNT { ()-[:OPPOSES]->(belief) } AS cons
WHERE pros > 0 AND cons > 0 AND belief.reasonCount > 0
RETURN
  CASE
    WHEN standing >= 80 THEN 'Strongly Supported' WHEN standing >= 60 THEN 'Moderately Supported'
    WHEN standing >= 40 THEN 'Contested' WHEN standing >= 20 THEN 'Weakly Supported'
    ELSE 'Likely False' END AS verdict,
  standing, belief.text AS text, round(belief.conclusionScore) AS conclusion, round(belief.strength) AS strength, pros, cons
ORDER BY abs(belief.standing - 50)
LIMIT 25
