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
