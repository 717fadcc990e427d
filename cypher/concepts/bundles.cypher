// query: bundlesByName
UNWIND $rows AS id
MATCH (b:Bundle {space: $space, name: id})
RETURN id, b {.name, .documentIds, required: COLLECT {
  MATCH (b)-[requirement:REQUIRES]->(c:Concept)
  WITH requirement, c
  ORDER BY requirement.position
  RETURN requirement {conceptId: c.id, .minLevel, .minConfidence}
}} AS value

// query: saveBundles
UNWIND $rows AS row
MERGE (b:Bundle {space: $space, name: row.name})
SET b.documentIds = row.documentIds
FOREACH (old IN [(b)-[requirement:REQUIRES]->() | requirement] | DELETE old)
WITH b, row
UNWIND range(0, size(row.required) - 1) AS position
WITH b, position, row.required[position] AS given
MATCH (c:Concept {space: $space, id: given.conceptId})
CREATE (b)-[:REQUIRES {position: position, minLevel: given.minLevel, minConfidence: given.minConfidence}]->(c)

// query: bundleNamesOfDocument
MATCH (b:Bundle {space: $space})
WHERE b.name IS NOT NULL AND $documentId IN b.documentIds
RETURN b.name AS value

// query: deleteBundles
UNWIND $rows AS name
MATCH (b:Bundle {space: $space, name: name})
DETACH DELETE b
