// Beliefs whose two scores disagree
MATCH (belief:Belief)
WITH belief, abs(belief.conclusionScore - belief.strength) AS gap
WHERE gap >= 15
RETURN belief.text AS text, round(belief.conclusionScore) AS conclusion, round(belief.strength) AS strength
ORDER BY gap DESC
LIMIT 25
