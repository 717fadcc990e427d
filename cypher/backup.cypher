// A backup is every node and relationship, whatever its kind, apart from the write queue's own bookkeeping
// and the embeddings, which are made again.

// fragment: isData
NOT n:Graph|Revision|Embedding|EmbeddingProgress

// query across spaces: allNodes
MATCH (n)
WHERE {{isData}}
RETURN elementId(n) AS id, labels(n) AS labels, properties(n) AS properties

// query across spaces: allRelationships
MATCH (n)-[r]->(m)
WHERE {{isData}} AND NOT m:Graph|Revision|Embedding|EmbeddingProgress
RETURN elementId(n) AS fromId, elementId(m) AS toId, type(r) AS type, properties(r) AS properties

// query across spaces: hasData
// The default space is always there, so its own node is no data.
RETURN EXISTS { MATCH (n) WHERE {{isData}} AND NOT (n:Space AND n.id = 'default') } AS value

// query across spaces: restoreState
MATCH (g:Graph {id: 'graph'})
RETURN g.restoreStep AS step, timestamp() - g.restoreSeenAt AS idleMs

// query across spaces: lockRestore
MATCH (g:Graph {id: 'graph'})
SET g.revision = g.revision + 1
RETURN g.restoreStep AS value

// query across spaces: markRestore
MATCH (g:Graph {id: 'graph'})
SET g.restoreStep = $step, g.restoreSeenAt = CASE WHEN $step IS NOT NULL THEN timestamp() END

// query across spaces: clearBookkeeping
// The backup brings a default space of its own. The graph keeps this one's revision, to be added to that.
MATCH (g:Graph {id: 'graph'})
OPTIONAL MATCH (n:Space|Revision|Embedding|EmbeddingProgress)
SET g.revision = g.revision + coalesce(CASE WHEN n:Space THEN n.revision END, 0)
DELETE n

// query across spaces: createNodes
UNWIND $rows AS row
CREATE (n:$(row.labels))
SET n = row.properties
RETURN elementId(n) AS value

// query across spaces: createRelationships
UNWIND $rows AS row
MATCH (from) WHERE elementId(from) = row.fromId
MATCH (to) WHERE elementId(to) = row.toId
CREATE (from)-[r:$(row.type)]->(to)
SET r = row.properties

// query across spaces: adoptBackup
// History is ordered by revision, so the count goes on from the backup's. It also passes any that a running service
// has seen of the default space, which would otherwise take the restored data for what it already knows.
MATCH (g:Graph {id: 'graph'})
SET g.version = toInteger($dataVersion), g.revision = g.revision + toInteger($revision)
WITH g
MATCH (space:Space {id: 'default'})
SET space.revision = space.revision + g.revision

// query across spaces: deleteSome
MATCH (n)
WHERE {{isData}}
WITH n
LIMIT 5000
DETACH DELETE n
RETURN count(*) AS value
