// Pieces that queries include as {{name}}.

// fragment: statement
s {.*, authorId: [(author:Person)-[:WROTE]->(s) | author.id][0]}

// fragment: evidence
e {
  .*,
  authorId: [(adder:Person)-[:ADDED]->(e) | adder.id][0],
  argumentId: [(e)-[:BACKS]->(backed) | backed.id][0]
}

// fragment: conceptIds
COLLECT { MATCH (s)-[about:ABOUT]->(concept) RETURN concept.id ORDER BY about.position }

// fragment: isVisible
(s.held IS NULL OR $visibility.includeHeld OR EXISTS { (s)<-[:WROTE]-(writer) WHERE writer.id = $visibility.personId })

// fragment: highestFirst
WHERE $after IS NULL OR key < $after.key OR (key = $after.key AND s.id > $after.id)
ORDER BY key DESC, s.id
LIMIT toInteger($limit)

// fragment: newestFirst
// The range on the sort key lets an index supply the order, so a page does not read every statement.
// The including file says what isWanted.
WHERE s.createdAt <= datetime({epochMillis: toInteger(coalesce($after.key, 1e15))}) AND {{isWanted}}
  AND ($after IS NULL OR s.createdAt.epochMillis < $after.key OR s.id > $after.id)
WITH s
ORDER BY s.createdAt DESC, s.id
LIMIT toInteger($limit)
RETURN s.createdAt.epochMillis AS key, {{statement}} AS node

// fragment: embeddedText
left(s.text, 2000)

// fragment: nextDueAt
// When an argument next goes out of date. graph.cypher asks for it with every revision.
COLLECT {
  MATCH (a:Argument)
  USING INDEX a:Argument(agesAt)
  WHERE a.agesAt IS NOT NULL
  WITH a.agesAt AS at
  ORDER BY at
  LIMIT 1
  RETURN at.epochMillis
}[0]
