// What is deleted through the API is set aside, so that it can be restored. Each of its nodes trades its labels for
// Deleted, and each of their relationships its type for KEPT, and so no other query finds them.
//
// They stay in the graph, and not in a copy, so that whatever goes meanwhile takes its part with it: an erased
// person their votes, a deleted concept its link. A relationship comes back once both of its ends are there again,
// in whichever order they are restored.

// fragment: members
MATCH (deletion:Deletion {space: $space, sequence: toInteger($sequence)})<-[:PART_OF]-(n)

// query: createDeletion
MATCH (p:Person {space: $space, id: $actorId}), (s:Statement {space: $space, id: $statementId})
CREATE (p)-[:DELETED]->(:Deletion {
  space: $space, sequence: $sequence, name: 'deletion', at: $at, statementId: s.id,
  hadTargets: EXISTS { (s)-[:SUPPORTS|OPPOSES]->() }
})

// query: gatherMembers
MATCH (deletion:Deletion {space: $space, sequence: $sequence})
UNWIND $rows AS id
MATCH (s:Statement {space: $space, id: id})
UNWIND [(part)-[:BACKS|MERGED_INTO|SCORE_OF]->(s) | part] + s AS n
CREATE (n)-[:PART_OF]->(deletion)

// query: keepRelationships
{{members}}
MATCH (n)-[r:!KEPT&!PART_OF]-()
WITH DISTINCT r
WITH r, startNode(r) AS from, endNode(r) AS to
CREATE (from)-[kept:KEPT]->(to)
SET kept = properties(r), kept.type = type(r)
DELETE r

// query: hideNodes
{{members}}
WITH n, labels(n) AS labels
REMOVE n:$(labels)
SET n:Deleted, n.labels = labels

// query: latestDeletion
MATCH (s:Deleted {space: $space, id: $id})-[:PART_OF]->(deletion)
WHERE 'Statement' IN s.labels AND deletion.at >= $since AND (s.held IS NULL OR $visibility.includeHeld)
WITH s, deletion
ORDER BY deletion.sequence DESC
LIMIT 1
RETURN deletion {
  .sequence, .statementId, .hadTargets,
  actorId: [(actor)-[:DELETED]->(deletion) | actor.id][0],
  kind: s.kind,
  text: s.text,
  targets: [(s)-[kept:KEPT]->(target:Statement) | {toId: target.id, premise: kept.premise AND target:Argument}],
  statementIds: [(n)-[:PART_OF]->(deletion) WHERE 'Statement' IN n.labels OR 'Alias' IN n.labels | n.id],
  evidenceIds: [(n)-[:PART_OF]->(deletion) WHERE 'Evidence' IN n.labels | n.id]
} AS value

// fragment: restorable
MATCH (deletion:Deletion {space: $space})
USING INDEX deletion:Deletion(space, sequence)
WHERE deletion.sequence IS NOT NULL AND deletion.at >= $since
  AND ($visibility.includeHeld OR EXISTS { (actor)-[:DELETED]->(deletion) WHERE actor.id = $visibility.personId })
MATCH (s:Deleted {space: $space, id: deletion.statementId})-[:PART_OF]->(deletion)
WHERE 'Statement' IN s.labels AND (s.held IS NULL OR $visibility.includeHeld)

// query: restorablePage
{{restorable}}
WITH s, deletion, deletion.sequence AS key
{{highestFirst}}
RETURN key, {id: s.id, text: s.text, deletedAt: deletion.at} AS node

// query: restorableCount
{{restorable}}
RETURN count(s) AS value

// query: showNodes
{{members}}
WITH n, n.labels AS labels
REMOVE n:Deleted, n.labels
SET n:$(labels)
WITH n, labels
WHERE 'Statement' IN labels
RETURN n.id AS value

// query: reviveRelationships
// An import may have made a belief of a target meanwhile, and a belief has no premises.
// Returns the contributions whose snapshots of expertise are to be taken again.
{{members}}
MATCH (n)-[kept:KEPT]-(other)
WHERE NOT other:Deleted
WITH DISTINCT kept
WITH kept, startNode(kept) AS from, endNode(kept) AS to, properties(kept) AS was
CREATE (from)-[r:$(was.type)]->(to)
SET r = was {.*, type: null, needsSnapshot: null, premise: CASE WHEN to:Argument THEN was.premise END}
DELETE kept
WITH from, to, was
WHERE was.needsSnapshot
RETURN CASE was.type WHEN 'VOTED' THEN 'VOTE' ELSE 'ARGUMENT' END AS kind, from.id AS personId, to.id AS argumentId,
  coalesce(was.castAt, to.createdAt) AS at

// query: reattachLog
// The entries of the delete itself quote the statements, so a later hold must hide them too. They came just after it.
MATCH (change:Change {space: $space})
USING INDEX change:Change(space, sequence)
WHERE toInteger($sequence) < change.sequence <= toInteger($sequence + $count) AND change.kind = 'DELETED'
MATCH (s:Statement {space: $space, id: change.statementId})
CREATE (change)-[:CONCERNS]->(s)

// query: endDeletion
MATCH (deletion:Deletion {space: $space, sequence: toInteger($sequence)})
DETACH DELETE deletion

// query: clearSnapshots
UNWIND $rows AS row
MATCH (:Person {space: $space, id: row.personId})-[kept:KEPT]->(s)
WHERE kept.type IN ['VOTED', 'WROTE'] AND 'Argument' IN s.labels
  AND (row.from IS NULL OR coalesce(kept.castAt, s.createdAt) >= row.from)
SET kept.needsSnapshot = true
FOREACH (vote IN CASE kept.type WHEN 'VOTED' THEN [kept] END | SET vote.expertise = 0.0)
FOREACH (written IN CASE kept.type WHEN 'WROTE' THEN [s] END | REMOVE written.authorExpertise)

// query across spaces: spacesWithExpired
MATCH (deletion:Deletion)
WHERE deletion.at < $since
WITH DISTINCT deletion.space AS id
MATCH (space:Space {id: id})
WHERE space.deleting IS NULL
RETURN space {.id, .uid} AS value

// query: purgeSome
// It is dated back, so that an instance with a slower clock does not restore what is half gone.
MATCH (deletion:Deletion {space: $space})
WHERE deletion.sequence IS NOT NULL AND deletion.at < $since
WITH deletion
LIMIT 100
SET deletion.at = datetime({epochMillis: 0})
WITH deletion
UNWIND [(part)-[:PART_OF]->(deletion) | part] + deletion AS n
WITH n
LIMIT 5000
WITH collect(n) AS nodes
FOREACH (n IN nodes | DETACH DELETE n)
RETURN size(nodes) AS value
