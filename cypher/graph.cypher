// The single (:Graph) node: the lock that every write takes, and the version of the stored data.

// query: lock
MERGE (g:Graph {id: 'graph'})
ON CREATE SET g.name = 'Reasongraph', g.revision = 0, g.version = toInteger($version)
SET g.revision = g.revision + 1
RETURN g.revision AS revision, g.version AS version, g.restoreStep IS NOT NULL AS restoring

// query: recordRevision
CREATE (:Revision {
  number: toInteger($number), name: 'Revision ' + toInteger($number),
  at: $at, token: $token, statementIds: $statementIds
})
WITH 1 AS created
MATCH (old:Revision {number: toInteger($expired)})
DELETE old

// query: revisionToken
MATCH (r:Revision {number: toInteger($number)})
RETURN r.token AS value

// query: state
MATCH (g:Graph {id: 'graph'})
RETURN g.version AS version, g.restoreStep IS NOT NULL AS restoring

// query: uniqueGraph
CREATE CONSTRAINT graph_id IF NOT EXISTS FOR (g:Graph) REQUIRE g.id IS UNIQUE

// query: lockVersion
MERGE (g:Graph {id: 'graph'})
ON CREATE SET g.name = 'Reasongraph', g.revision = 0, g.version = 0
SET g.revision = g.revision + 1
RETURN g.version AS value

// query: saveVersion
MATCH (g:Graph {id: 'graph'})
SET g.version = toInteger($version)

// query: awaitIndexes
CALL db.awaitIndexes(600)

// query: revision
MATCH (g:Graph {id: 'graph'})
RETURN g.revision AS value

// query: changedBetween
MATCH (r:Revision)
WHERE $heard < r.number <= $revision
RETURN r.statementIds AS value
