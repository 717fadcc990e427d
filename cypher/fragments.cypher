// Pieces that queries include as {{name}}.

// fragment: spaceKey
// The space's id as one word, which the full-text index would otherwise split at its hyphens. No two ids give the same.
replace(replace($space, 'x', 'xx'), '-', 'xh')

// fragment: keepPlan
// Neo4j plans a query again when the data has grown, as after an import, and that takes up to a second. This spares a
// query on which every reader waits. It must start from an index by a hint, so that its first plan suits any data.
CYPHER replan=skip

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
ORDER BY s.space DESC, key DESC, s.id
LIMIT toInteger($limit)

// fragment: newestFirst
// The range on the sort key lets an index supply the order, so a page does not read every statement.
// The index supplies it only if the space comes first in the order, and in the same direction.
// The including file says what isWanted.
WHERE s.createdAt <= datetime({epochMillis: toInteger(coalesce($after.key, 1e15))}) AND {{isWanted}}
  AND ($after IS NULL OR s.createdAt.epochMillis < $after.key OR s.id > $after.id)
WITH s
ORDER BY s.space DESC, s.createdAt DESC, s.id
LIMIT toInteger($limit)
RETURN s.createdAt.epochMillis AS key, {{statement}} AS node

// fragment: embeddedText
left(s.text, 2000)

// fragment: nextDueAt
// When one of the space's arguments next goes out of date. graph.cypher asks for it with every revision.
COLLECT {
  MATCH (a:Argument {space: $space})
  USING INDEX a:Argument(space, agesAt)
  WHERE a.agesAt IS NOT NULL
  WITH a
  ORDER BY a.space, a.agesAt
  LIMIT 1
  RETURN a.agesAt.epochMillis
}[0]

// fragment: graphState
g.version AS version, g.restoreStep IS NOT NULL AS restoring, g.upgrading IS NOT NULL AS upgrading
