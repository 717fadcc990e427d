// A space's (:Space) node is the lock that each of its writes takes, and counts its revisions.

// fragment: sinceLastSeen
// The newest revision, the records from $lastSeen to it, and when time alone next calls for a write.
revision,
space {.uid, .name, .private, .deleting} AS space,
COLLECT {
  MATCH (r:Revision {space: $space})
  USING INDEX SEEK r:Revision(space, number)
  WHERE coalesce($lastSeen, revision) <= r.number <= revision
  RETURN {revision: r.number, token: r.token, invalidatedIds: CASE WHEN r.number > $lastSeen THEN r.alteredIds END}
  ORDER BY r.number
} AS records,
{{nextDueAt}} AS dueAt

// query: delta
// It also reads what decides whether the callers are let in, which spares every request a query.
{{keepPlan}}
OPTIONAL MATCH (space:Space {id: $space})
USING INDEX SEEK space:Space(id)
WITH space, coalesce(space.revision, 0) AS revision
RETURN {{sinceLastSeen}}, COLLECT {
  UNWIND $personIds AS id
  MATCH (p:Person {space: $space, id: id})
  RETURN p {.id, .roles, .membershipId, .hasOwnToken}
} AS people

// query: lock
// The default space comes into being with its first write.
FOREACH (id IN CASE WHEN $space = 'default' THEN [$space] END |
  MERGE (first:Space {id: $space})
  ON CREATE SET first.uid = id, first.name = 'Default', first.private = false, first.revision = 0)
WITH 1 AS merged
MATCH (space:Space {id: $space})
SET space.revision = space.revision + 1
WITH space, space.revision - 1 AS revision
MERGE (g:Graph {id: 'graph'})
ON CREATE SET g.name = 'Reasongraph', g.revision = 0, g.version = toInteger($version)
RETURN {{graphState}}, {{sinceLastSeen}}

// query: recordRevision
// The two lists keep the names under which 1.0.0 stored them.
CREATE (:Revision {
  space: $space, number: toInteger($number), name: 'Revision ' + toInteger($number),
  at: $at, token: $token, statementIds: $publishedIds, alteredIds: $invalidatedIds
})
WITH 1 AS created
MATCH (old:Revision {space: $space, number: toInteger($expired)})
DELETE old

// query: revisionToken
MATCH (r:Revision {space: $space, number: toInteger($number)})
RETURN r.token AS value

// query: changedBetween
MATCH (r:Revision {space: $space})
WHERE $lastSeen < r.number <= $revision
RETURN r.statementIds AS value

// query across spaces: currentRevisions
UNWIND $rows AS id
MATCH (space:Space {id: id})
RETURN id, space {.uid, .revision} AS value

// query across spaces: spacesDue
MATCH (space:Space)
WHERE space.deleting IS NULL AND EXISTS {
  MATCH (a:Argument {space: space.id})
  USING INDEX a:Argument(space, agesAt)
  WHERE a.agesAt <= $now
}
RETURN space {.id, .uid} AS value

// query: liveSpace
MATCH (space:Space {id: $space})
WHERE space.deleting IS NULL
RETURN space {.id, .uid} AS value
