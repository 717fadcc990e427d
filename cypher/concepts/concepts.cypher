// fragment: byName
WHERE $after IS NULL OR c.name > $after.key OR (c.name = $after.key AND c.id > $after.id)
ORDER BY c.space, c.name, c.id
LIMIT toInteger($limit)

// fragment: isWanted
NOT c.id IN $exceptIds
AND (NOT $assessed OR EXISTS { (c)<-[:OF]-(v) WHERE v.retractedAt IS NULL })
AND all(word IN $words WHERE
  toLower(c.id) = word.text OR toLower(normalize(c.name + ' ' + coalesce(c.description, ''), NFKD)) =~ word.pattern)

// fragment: all
MATCH (c:Concept {space: $space})
USING INDEX c:Concept(space, name)

// query: conceptsById
UNWIND $rows AS id
MATCH (c:Concept {space: $space, id: id})
RETURN id, properties(c) AS value

// query: conceptPage
{{all}}
WHERE c.name >= coalesce($after.key, '') AND {{isWanted}}
WITH c
{{byName}}
RETURN c.name AS key, properties(c) AS node

// query: conceptCount
{{all}}
WHERE c.name IS NOT NULL AND {{isWanted}}
RETURN count(c) AS value

// query: prerequisitePages
UNWIND $rows AS id
MATCH (concept:Concept {space: $space, id: id})
RETURN id, COLLECT {
  MATCH (c:Concept)-[:PREREQUISITE_OF]->(concept)
  WITH c
  {{byName}}
  RETURN {key: c.name, node: properties(c)}
} AS value

// query: dependentPages
UNWIND $rows AS id
MATCH (concept:Concept {space: $space, id: id})
RETURN id, COLLECT {
  MATCH (concept)-[:PREREQUISITE_OF]->(c:Concept)
  WITH c
  {{byName}}
  RETURN {key: c.name, node: properties(c)}
} AS value

// query: neighbourCounts
UNWIND $rows AS id
MATCH (c:Concept {space: $space, id: id})
RETURN id, {
  prerequisites: COUNT { (c)<-[:PREREQUISITE_OF]-() },
  dependents: COUNT { (c)-[:PREREQUISITE_OF]->() }
} AS value

// query: saveConcepts
UNWIND $rows AS row
MERGE (c:Concept {space: $space, id: row.id})
SET c += row

// query: conceptUses
UNWIND $rows AS id
MATCH (c:Concept {space: $space, id: id})
RETURN id, {
  events: COUNT { (c)<-[:OF]-() },
  bundles: [(c)<-[:REQUIRES]-(b) | b.name],
  relationships: COUNT { (c)--() }
} AS value

// query: deleteConcepts
// Returns the statements that were about them.
UNWIND $rows AS id
MATCH (c:Concept {space: $space, id: id})
WITH c, [(s)-[:ABOUT]->(c) | s.id] AS statementIds
DETACH DELETE c
RETURN statementIds

// query: conceptIdsOfDocument
{{all}}
WHERE c.name IS NOT NULL AND $documentId IN c.documentIds
RETURN c.id AS value

// query: allConceptNames
{{all}}
WHERE c.name IS NOT NULL
RETURN c {.id, .name} AS value
