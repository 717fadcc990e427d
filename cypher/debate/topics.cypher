// The concepts that statements are about.

// query: conceptIdsOf
UNWIND $rows AS id
MATCH (s:Statement {id: id})
RETURN id, {{conceptIds}} AS value

// query: clearTopics
UNWIND $rows AS id
MATCH (:Statement {id: id})-[about:ABOUT]->()
DELETE about

// query: createTopics
UNWIND $rows AS row
MATCH (s:Statement {id: row.id}), (c:Concept {id: row.conceptId})
CREATE (s)-[:ABOUT {position: row.position}]->(c)
