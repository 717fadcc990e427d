// All beliefs, with both scores
MATCH (belief:Belief)
RETURN belief.id AS id, belief.text AS text,
  round(belief.conclusionScore) AS conclusion, round(belief.strength) AS strength
ORDER BY belief.strength DESC
LIMIT 200
