// fragment: carried
CASE WHEN s:Belief THEN 'BELIEF' ELSE 'ARGUMENT' END AS kind,
[(p:Person)-[rating:RATED]->(s) | rating {personId: p.id, .figure, .value, .binding}] AS ratings,
[(e:Evidence)-[:BACKS]->(s) | {
  node: {{evidence}},
  reviews: [(p:Person)-[review:REVIEWED]->(e) | review {personId: p.id, .review}],
  ratings: [(p:Person)-[rating:RATED]->(e) | rating {personId: p.id, .figure, .value, .binding}]
}] AS evidence

// query: wholeStatements
UNWIND $rows AS id
MATCH (s:Statement {space: $space, id: id})
RETURN {{statement}} AS node, {{carried}}, {{conceptIds}} AS conceptIds,
  [(p:Person)-[vote:VOTED]->(s) | vote {personId: p.id, .direction, .expertise, .castAt}] AS votes

// query: talliedStatements
UNWIND $rows AS id
MATCH (s:Statement {space: $space, id: id})
CALL (s) {
  MATCH ()-[vote:VOTED]->(s)
  RETURN {
    up: count(CASE vote.direction WHEN 'UP' THEN 1 END),
    down: count(CASE vote.direction WHEN 'DOWN' THEN 1 END),
    upExpertise: sum(CASE vote.direction WHEN 'UP' THEN vote.expertise END),
    downExpertise: sum(CASE vote.direction WHEN 'DOWN' THEN vote.expertise END)
  } AS totals
}
RETURN id, {{carried}}, totals

// query: saveEvidenceFigures
UNWIND $rows AS row
MATCH (e:Evidence {space: $space, id: row.id})
SET e += row

// query: dueToAge
MATCH (a:Argument {space: $space})
USING INDEX a:Argument(space, agesAt)
WHERE a.agesAt <= $now
RETURN a.id AS id, a.agesAt AS at
ORDER BY at

// query: allIds
MATCH (s:Statement {space: $space})
USING INDEX s:Statement(space, id)
WHERE s.id IS NOT NULL
RETURN s.id AS value
ORDER BY s.space, s.id

// query: unscoredReasons
UNWIND $rows AS id
MATCH (s:Statement {space: $space, id: id})
WHERE s.standing IS NULL
RETURN id, [(reason:Statement)-[:SUPPORTS|OPPOSES]->(s) WHERE reason.standing IS NULL | reason.id] AS value
