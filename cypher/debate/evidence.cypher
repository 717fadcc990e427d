// query: evidenceById
UNWIND $rows AS id
MATCH (e:Evidence {space: $space, id: id})
RETURN id, {{evidence}} AS value

// query: evidencePages
UNWIND $rows AS id
MATCH (a:Statement {space: $space, id: id})
RETURN id, COLLECT {
  MATCH (e:Evidence)-[:BACKS]->(a)
  WHERE $after IS NULL OR e.position > $after.key OR (e.position = $after.key AND e.id > $after.id)
  WITH e
  ORDER BY e.position, e.id
  LIMIT toInteger($limit)
  RETURN {key: e.position, node: {{evidence}}}
} AS value

// query: evidenceCounts
UNWIND $rows AS id
MATCH (a:Statement {space: $space, id: id})
RETURN id, COUNT { ()-[:BACKS]->(a) } AS value

// query: nextPosition
MATCH (e:Evidence)-[:BACKS]->(:Statement {space: $space, id: $argumentId})
RETURN max(e.position) + 1 AS value

// query: saveEvidence
UNWIND $rows AS row
MATCH (a:Statement {space: $space, id: row.argumentId})
MERGE (e:Evidence {space: $space, id: row.id})
SET e += row.properties
MERGE (e)-[:BACKS]->(a)
WITH e, row
MATCH (p:Person {space: $space, id: row.authorId})
MERGE (p)-[:ADDED]->(e)

// query: deleteEvidence
UNWIND $rows AS id
MATCH (e:Evidence {space: $space, id: id})
DETACH DELETE e

// query: reviewedByOthers
MATCH (e:Evidence {space: $space, id: $id})
RETURN EXISTS { (e)<-[:REVIEWED|RATED]-(p:Person) WHERE p.id <> $personId } AS value

// query: reviewTotals
UNWIND $rows AS id
MATCH (e:Evidence)-[:BACKS]->(:Statement {space: $space, id: id})
WHERE NOT e.repeated
RETURN id, {verified: sum(e.verified), disputed: sum(e.disputed)} AS value
