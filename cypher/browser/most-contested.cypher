// The most contested beliefs
// Those with reasons on both sides, the conclusion score nearest to 50 first.
MATCH (belief:Belief)
WITH belief, COUNT { ()-[:SUPPORTS]->(belief) } AS pros, COUNT { ()-[:OPPOSES]->(belief) } AS cons
WHERE pros > 0 AND cons > 0
RETURN belief.text AS text, round(belief.conclusionScore) AS conclusion, round(belief.strength) AS strength, pros, cons
ORDER BY abs(belief.conclusionScore - 50)
LIMIT 25
