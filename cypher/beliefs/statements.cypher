// query: statementsById
UNWIND $rows AS id
MATCH (s:Statement {id: id})
RETURN id, {{statement}} AS value

// query: createStatements
UNWIND $rows AS row
CREATE (s:Statement:$($label))
SET s = row

// query: updateStatements
UNWIND $rows AS row
MATCH (s:Statement {id: row.id})
SET s += row

// query: relabelStatements
UNWIND $rows AS row
MATCH (s:Statement {id: row.id})
REMOVE s:Belief:Argument
SET s:$(row.label)

// query: saveAuthors
UNWIND $rows AS row
MATCH (s:Statement {id: row.id}), (p:Person {id: row.authorId})
CREATE (p)-[:WROTE]->(s)

// query: deleteStatements
// Returns their neighbours, whose scores depend on the links that go.
UNWIND $rows AS id
MATCH (s:Statement {id: id})
WITH s,
  [(s)-[:SUPPORTS|OPPOSES]-(neighbour:Statement) | neighbour.id] AS neighbourIds,
  [(e:Evidence)-[:BACKS]->(s) | e] AS evidence
FOREACH (e IN evidence | DETACH DELETE e)
DETACH DELETE s
RETURN neighbourIds

// query: takenUp
// Whether anyone but its author and $personId has replied to it, linked it, voted on it or reviewed it.
UNWIND $rows AS id
MATCH (s:Statement {id: id})
WITH id, s, [(author:Person)-[:WROTE]->(s) | author.id] + $personId AS insiders
RETURN id,
  s.moderated IS NOT NULL
  OR EXISTS { (s)<-[link:SUPPORTS|OPPOSES]-() WHERE link.authorId IS NULL OR NOT link.authorId IN insiders }
  OR EXISTS { (s)-[link:SUPPORTS|OPPOSES]->() WHERE NOT link.authorId IN insiders }
  OR EXISTS { (s)<-[:VOTED|RATED]-(p:Person) WHERE NOT p.id IN insiders }
  OR EXISTS { (s)<-[:BACKS]-()<-[:ADDED|REVIEWED|RATED]-(p:Person) WHERE NOT p.id IN insiders }
  AS value

// query: anyStatement
RETURN EXISTS { (:Statement) } AS value
