// query: staged
// Thousands of rows, so only the figures that scoring needs, in lists: the driver's time goes by the value.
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
RETURN collect([
  id,
  [(s)-[link:SUPPORTS|OPPOSES]->(target:Statement) | [target.id, link:SUPPORTS]],
  [s.weightedScore, s.strength, s.lifecycle],
  CASE WHEN s:Belief THEN s.prior ELSE [
    s.evidenceStrength, s.integrity, s.relevance, s.impact, s.evidenceSupport, s.expertConsensus, s.credence,
    s.freshSince.epochMillis
  ] END,
  CASE WHEN up + down + verified + disputed + coalesce(s.authorExpertise, 0) > 0
    THEN [up, down, upExpertise, downExpertise, coalesce(s.authorExpertise, 0), verified, disputed] END,
  CASE WHEN s.held OR s.conditional
    THEN s {.held, .conditions, .conditionValidities, .otherwiseValidity} END
]) AS value
