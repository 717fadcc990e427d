// query: createLinks
UNWIND $rows AS row
MATCH (from:Statement {space: $space, id: row.fromId}), (to:Statement {space: $space, id: row.toId})
CREATE (from)-[:$($stance) {
  authorId: row.authorId, documentId: $documentId, premise: row.premise, unconfirmed: row.unconfirmed
}]->(to)

// query: deleteLinks
// SKIP 0 keeps Neo4j from planning the two matches as one, in which it would go through all links of one end.
UNWIND $rows AS row
MATCH (from:Statement {space: $space, id: row.fromId}), (to:Statement {space: $space, id: row.toId})
WITH from, to SKIP 0
MATCH (from)-[link:SUPPORTS|OPPOSES]->(to)
DELETE link

// query: linksFrom
UNWIND $rows AS fromId
MATCH (:Statement {space: $space, id: fromId})-[link:SUPPORTS|OPPOSES]->(to:Statement)
RETURN fromId, to.id AS toId, type(link) AS stance, link.premise AS premise, link.unconfirmed AS unconfirmed,
  link.authorId AS authorId, link.documentId AS documentId

// query: idsAbove
// With DISTINCT and no name for the relationships, Neo4j visits nodes. Otherwise it lists every path.
// The far end has no label. With one, and statistics from before a large import, Neo4j starts from both ends and does that too.
UNWIND $ids AS id
MATCH (:Statement {space: $space, id: id})-[:SUPPORTS|OPPOSES*0..]->(s)
WITH DISTINCT s
RETURN collect(s.id) AS value

// query: idsBeneath
UNWIND $ids AS id
MATCH (:Statement {space: $space, id: id})<-[:SUPPORTS|OPPOSES*0..]-(s)
WITH DISTINCT s
RETURN collect(s.id) AS value

// query: nearestBeneath
// That visit is breadth first and lazy, so the limit keeps the nearest and bounds the work.
UNWIND $rows AS id
MATCH (top:Statement {space: $space, id: id})
RETURN id, COLLECT {
  MATCH (top)<-[:SUPPORTS|OPPOSES*0..]-(s)
  WITH DISTINCT s
  LIMIT toInteger($limit)
  RETURN s.id
} AS value
