// fragment: verification
v {
  .*,
  personId: [(p:Person)-[:HAS_EVENT]->(v) | p.id][0],
  conceptId: [(v)-[:OF]->(c) | c.id][0],
  retractorId: [(retractor:Person)-[:RETRACTED]->(v) | retractor.id][0]
}

// query: trustEvents
// A person can have many thousands, and lists cost the driver half of what maps do.
UNWIND $rows AS id
MATCH (p:Person {space: $space, id: id})
RETURN id, [(p)-[:HAS_EVENT]->(v)-[:OF]->(c) WHERE v.retractedAt IS NULL |
  [v.id, c.id, v.modality, v.result, v.timestamp.epochMillis, v.sequence]] AS value

// query: verificationsById
UNWIND $rows AS id
MATCH (v:Verification {space: $space, id: id})
RETURN id, {{verification}} AS value

// query: verificationPages
// Events of one instant are in their order of arrival, so the cursor's own event says where to go on.
OPTIONAL MATCH (last:Verification {space: $space, id: $after.id})
UNWIND $rows AS id
MATCH (person:Person {space: $space, id: id})
RETURN id, COLLECT {
  MATCH (person)-[:HAS_EVENT]->(v)
  WITH v, v.timestamp.epochMillis AS key
  WHERE $after IS NULL OR key < $after.key OR (key = $after.key AND v.sequence < last.sequence)
  ORDER BY key DESC, v.sequence DESC
  LIMIT toInteger($limit)
  RETURN {key: key, node: {{verification}}}
} AS value

// query: verificationCounts
UNWIND $rows AS id
MATCH (p:Person {space: $space, id: id})
RETURN id, COUNT { (p)-[:HAS_EVENT]->() } AS value

// query: appendVerifications
UNWIND $rows AS row
MATCH (p:Person {space: $space, id: row.personId}), (c:Concept {space: $space, id: row.conceptId})
CREATE (p)-[:HAS_EVENT]->(v:Verification {space: $space})-[:OF]->(c)
SET v += row.properties

// query: retract
MATCH (p:Person {space: $space, id: $retractorId})
UNWIND $rows AS id
MATCH (v:Verification {space: $space, id: id})
SET v.retractedAt = $at, v.retractionReason = $reason, v.replaced = $replaced
CREATE (p)-[:RETRACTED]->(v)

// query: eraseText
MATCH (v:Verification {space: $space, id: $id})
SET v.textErased = true
REMOVE v.context, v.source

// query: unretractedOfDocument
MATCH (v:Verification {space: $space, documentId: $documentId})
WHERE v.retractedAt IS NULL
RETURN v.id AS value

// query: moveToDocument
UNWIND $rows AS id
MATCH (v:Verification {space: $space, id: id})
SET v.documentId = $documentId

// fragment: learners
MATCH (p:Person {space: $space})
USING INDEX p:Person(space, id)
WHERE p.id IS NOT NULL AND EXISTS { (p)-[:HAS_EVENT]->(v) WHERE v.retractedAt IS NULL }
  AND all(pattern IN $patterns WHERE toLower(normalize(p.name + ' ' + p.id, NFKD)) =~ pattern)

// query: learnerPage
{{learners}}
WITH p, toLower(normalize(p.name, NFKD)) AS key
WHERE $after IS NULL OR key > $after.key OR (key = $after.key AND p.id > $after.id)
RETURN key, {id: p.id, name: p.displayName} AS node
ORDER BY key, p.id
LIMIT toInteger($limit)

// query: learnerCount
{{learners}}
RETURN count(p) AS value
