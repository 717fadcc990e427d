// query: evidenceById
UNWIND $rows AS id
MATCH (e:Evidence {id: id})
RETURN id, {{evidence}} AS value

// query: evidencePages
UNWIND $rows AS id
MATCH (a:Statement {id: id})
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
MATCH (a:Statement {id: id})
RETURN id, COUNT { ()-[:BACKS]->(a) } AS value

// query: nextPosition
MATCH (e:Evidence)-[:BACKS]->(:Statement {id: $argumentId})
RETURN max(e.position) + 1 AS value

// query: saveEvidence
UNWIND $rows AS row
MATCH (a:Statement {id: row.argumentId})
MERGE (e:Evidence {id: row.id})
SET e += row.properties
MERGE (e)-[:BACKS]->(a)
WITH e, row
MATCH (p:Person {id: row.authorId})
MERGE (p)-[:ADDED]->(e)

// query: deleteEvidence
UNWIND $rows AS id
MATCH (e:Evidence {id: id})
DETACH DELETE e

// query: reviewedByOthers
MATCH (e:Evidence {id: $id})
RETURN EXISTS { (e)<-[:REVIEWED|RATED]-(p:Person) WHERE p.id <> $personId } AS value

// query: reviewTotals
UNWIND $rows AS id
MATCH (e:Evidence)-[:BACKS]->(:Statement {id: id})
WHERE NOT e.repeated
RETURN id, {verified: sum(e.verified), disputed: sum(e.disputed)} AS value
