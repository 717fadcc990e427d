// Writing the history of scores, and the log of changes. history.cypher reads them.

// query: appendScores
UNWIND $rows AS row
MATCH (b:Statement:Belief {space: $space, id: row.beliefId})
CREATE (entry:ScoreChange {space: $space})-[:SCORE_OF]->(b)
SET entry += row.properties

// query: appendChanges
MATCH (p:Person {space: $space, id: $actorId})
UNWIND $rows AS row
CREATE (p)-[:MADE]->(change:Change {space: $space})
SET change += row.properties
WITH change, row
UNWIND row.placeIds AS id
MATCH (s:Statement {space: $space, id: id})
CREATE (change)-[:CONCERNS]->(s)

// query: sealChanges
// What was held when it went stays hidden.
UNWIND $rows AS id
MATCH (change:Change)-[:CONCERNS]->(s:Statement {space: $space, id: id})
WHERE s.held AND change.kind <> 'IMPORTED'
SET change.sealed = true

// query: reparentChanges
UNWIND $rows AS row
MATCH (change:Change)-[:CONCERNS]->(:Statement {space: $space, id: row.id})
UNWIND row.parentIds AS parentId
MATCH (parent:Statement {space: $space, id: parentId})
MERGE (change)-[:CONCERNS]->(parent)
