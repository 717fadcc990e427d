// fragment: link
{
  fromId: startNode(link).id, toId: endNode(link).id, type: type(link),
  inferenceStrength: link.inferenceStrength, documentIds: link.documentIds
}

// fragment: givenLink
MATCH (from:Concept {space: $space, id: row.fromId}), (to:Concept {space: $space, id: row.toId})
WITH from, to, row
MATCH (from)-[link:PREREQUISITE_OF|COMPONENT_OF|RELATED_TO]->(to)
WHERE type(link) = row.type

// query: linksAt
UNWIND $rows AS id
MATCH (c:Concept {space: $space, id: id})
RETURN id, COLLECT {
  MATCH (c)-[link:PREREQUISITE_OF|COMPONENT_OF|RELATED_TO]-(other:Concept)
  WITH link, other
  ORDER BY type(link), other.name, other.id, startNode(link).id
  LIMIT toInteger($limit)
  RETURN {{link}}
} AS value

// query: storedLinks
UNWIND $rows AS row
{{givenLink}}
RETURN {{link}} AS value

// query: linksOfDocument
MATCH (from:Concept {space: $space})-[link:PREREQUISITE_OF|COMPONENT_OF|RELATED_TO]->(:Concept)
USING INDEX from:Concept(space, id)
WHERE from.id IS NOT NULL AND $documentId IN link.documentIds
RETURN {{link}} AS value

// query: createLinks
UNWIND $rows AS row
MATCH (from:Concept {space: $space, id: row.fromId}), (to:Concept {space: $space, id: row.toId})
CREATE (from)-[:$($type) {inferenceStrength: row.inferenceStrength, documentIds: row.documentIds}]->(to)

// query: deleteLinks
UNWIND $rows AS row
{{givenLink}}
DELETE link
RETURN count(link) AS value

// query: surroundings
// The concepts within two hops, and the links that leave them: the third hop is the last that a signal makes.
UNWIND $ids AS id
MATCH (:Concept {space: $space, id: id})-[:PREREQUISITE_OF|COMPONENT_OF|RELATED_TO*0..2]->(c)
WITH DISTINCT c
RETURN c.id AS id, COUNT { (c)-[:PREREQUISITE_OF]->() } AS dependents,
  [(c)-[link:PREREQUISITE_OF|COMPONENT_OF|RELATED_TO]->(to:Concept) |
    [to.id, link.inferenceStrength, COUNT { (to)-[:PREREQUISITE_OF]->() }]] AS links

// query: prerequisitesBehind
// With DISTINCT, Neo4j visits nodes. A real topic can have 100,000 paths behind it.
UNWIND $ids AS id
MATCH (:Concept {space: $space, id: id})<-[:PREREQUISITE_OF*0..]-(c)
WITH DISTINCT c
RETURN c.id AS id, [(c)<-[:PREREQUISITE_OF]-(prerequisite:Concept) | prerequisite.id] AS value

// query: prerequisiteIds
UNWIND $rows AS id
MATCH (c:Concept {space: $space, id: id})
RETURN id, [(c)<-[:PREREQUISITE_OF]-(prerequisite:Concept) | prerequisite.id] AS value
