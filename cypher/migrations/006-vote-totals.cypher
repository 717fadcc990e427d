MATCH ()-[vote:VOTED]->(a:Argument)
WHERE vote.expertise > 0
WITH a,
  sum(CASE vote.direction WHEN 'UP' THEN vote.expertise END) AS up,
  sum(CASE vote.direction WHEN 'DOWN' THEN vote.expertise END) AS down
SET a.upExpertise = CASE WHEN up > 0 THEN up END, a.downExpertise = CASE WHEN down > 0 THEN down END;
