// query: opinions
UNWIND $rows AS id
MATCH (s:Statement {id: id})
CALL (s) {
  MATCH ()-[vote:VOTED]->(s)
  RETURN count(CASE vote.direction WHEN 'UP' THEN 1 END) AS up,
    count(CASE vote.direction WHEN 'DOWN' THEN 1 END) AS down,
    sum(CASE vote.direction WHEN 'UP' THEN vote.expertise END) AS upExpertise,
    sum(CASE vote.direction WHEN 'DOWN' THEN vote.expertise END) AS downExpertise
}
CALL (s) {
  MATCH (e)-[:BACKS]->(s)
  RETURN sum(e.verified) AS verified, sum(e.disputed) AS disputed
}
WITH *, coalesce(s.authorExpertise, 0) AS authorExpertise
WHERE up + down + verified + disputed + authorExpertise > 0
RETURN id, up, down, upExpertise, downExpertise, authorExpertise, verified, disputed
