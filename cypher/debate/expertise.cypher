// query: contributionsSince
UNWIND $rows AS row
MATCH (p:Person {space: $space, id: row.personId})
CALL (p, row) {
  MATCH (p)-[vote:VOTED]->(a:Statement)
  WHERE row.from IS NULL OR vote.castAt >= row.from
  RETURN 'VOTE' AS kind, a.id AS argumentId, vote.castAt AS at
  UNION ALL
  MATCH (p)-[:WROTE]->(a:Argument)
  WHERE row.from IS NULL OR a.createdAt >= row.from
  RETURN 'ARGUMENT' AS kind, a.id AS argumentId, a.createdAt AS at
}
RETURN kind, p.id AS personId, argumentId, at

// query: snapshotVotes
// SKIP 0 keeps Neo4j from planning the two matches as one, in which it would go through all of a person's votes.
UNWIND $rows AS row
MATCH (p:Person {space: $space, id: row.personId}), (a:Statement {space: $space, id: row.argumentId})
WITH p, a, row SKIP 0
MATCH (p)-[vote:VOTED]->(a)
WHERE coalesce(vote.expertise, 0) <> row.expertise
SET vote.expertise = row.expertise
RETURN a.id AS id

// query: snapshotArguments
UNWIND $rows AS row
MATCH (a:Statement:Argument {space: $space, id: row.argumentId})
WHERE coalesce(a.authorExpertise, 0) <> row.expertise
SET a.authorExpertise = CASE WHEN row.expertise > 0 THEN row.expertise END
RETURN a.id AS id

// query: ascents
// A belief gives its concepts, and an argument what it bears on.
UNWIND $rows AS id
MATCH (s:Statement {space: $space, id: id})
RETURN id, CASE
  WHEN s:Belief THEN {conceptIds: {{conceptIds}}, targetIds: []}
  ELSE {conceptIds: [], targetIds: [(s)-[:SUPPORTS|OPPOSES]->(target:Statement) | target.id]}
END AS value
