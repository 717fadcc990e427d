// The single (:Graph) node: the lock that every write takes, and the version of the stored data.

// fragment: sinceLastSeen
// The newest revision, the records from $lastSeen to it, and when time alone next calls for a write.
revision,
COLLECT {
  MATCH (r:Revision)
  WHERE coalesce($lastSeen, revision) <= r.number <= revision
  RETURN {revision: r.number, token: r.token, invalidatedIds: CASE WHEN r.number > $lastSeen THEN r.alteredIds END}
  ORDER BY r.number
} AS records,
{{nextDueAt}} AS dueAt

// query: delta
MATCH (g:Graph {id: 'graph'})
WITH g.revision AS revision
RETURN {{sinceLastSeen}}

// query: lock
MERGE (g:Graph {id: 'graph'})
ON CREATE SET g.name = 'Reasongraph', g.revision = 0, g.version = toInteger($version)
SET g.revision = g.revision + 1
WITH g, g.revision - 1 AS revision
RETURN g.version AS version, g.restoreStep IS NOT NULL AS restoring, g.upgrading IS NOT NULL AS upgrading, {{sinceLastSeen}}

// query: recordRevision
// The two lists keep the names under which 1.0.0 stored them.
CREATE (:Revision {
  number: toInteger($number), name: 'Revision ' + toInteger($number),
  at: $at, token: $token, statementIds: $publishedIds, alteredIds: $invalidatedIds
})
WITH 1 AS created
MATCH (old:Revision {number: toInteger($expired)})
DELETE old

// query: revisionToken
MATCH (r:Revision {number: toInteger($number)})
RETURN r.token AS value

// query: state
MATCH (g:Graph {id: 'graph'})
RETURN g.version AS version, g.restoreStep IS NOT NULL AS restoring, g.upgrading IS NOT NULL AS upgrading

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

// query: endUpgrade
MATCH (g:Graph {id: 'graph'})
REMOVE g.upgrading

// query: populatingIndexes
// db.awaitIndexes holds locks while it waits, which can stall the constraint that another instance is creating.
SHOW INDEXES YIELD state
WHERE state = 'POPULATING'
RETURN count(*) AS value

// query: changedBetween
MATCH (r:Revision)
WHERE $lastSeen < r.number <= $revision
RETURN r.statementIds AS value
