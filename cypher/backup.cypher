// A backup is every node and relationship, whatever its kind, apart from the write queue's own bookkeeping
// and the embeddings, which are made again.

// fragment: isData
NOT n:Graph|Revision|Embedding

// query: allNodes
MATCH (n)
WHERE {{isData}}
RETURN elementId(n) AS id, labels(n) AS labels, properties(n) AS properties

// query: allRelationships
MATCH (n)-[r]->(m)
WHERE {{isData}} AND NOT m:Graph|Revision|Embedding
RETURN elementId(n) AS fromId, elementId(m) AS toId, type(r) AS type, properties(r) AS properties

// query: hasData
RETURN EXISTS { MATCH (n) WHERE {{isData}} } AS value

// query: restoreState
MATCH (g:Graph {id: 'graph'})
RETURN g.restoreStep AS step, timestamp() - g.restoreSeenAt AS idleMs

// query: lockRestore
MATCH (g:Graph {id: 'graph'})
SET g.revision = g.revision + 1
RETURN g.restoreStep AS value

// query: markRestore
MATCH (g:Graph {id: 'graph'})
SET g.restoreStep = $step, g.restoreSeenAt = CASE WHEN $step IS NOT NULL THEN timestamp() END

// query: createNodes
UNWIND $rows AS row
CREATE (n:$(row.labels))
SET n = row.properties
RETURN elementId(n) AS value

// query: createRelationships
UNWIND $rows AS row
MATCH (from) WHERE elementId(from) = row.fromId
MATCH (to) WHERE elementId(to) = row.toId
CREATE (from)-[r:$(row.type)]->(to)
SET r = row.properties

// query: adoptBackup
// History is ordered by revision, so the count goes on from the backup's.
MATCH (g:Graph {id: 'graph'})
SET g.version = toInteger($dataVersion), g.revision = g.revision + toInteger($revision)

// query: deleteSome
MATCH (n)
WHERE {{isData}}
WITH n
LIMIT 5000
DETACH DELETE n
RETURN count(*) AS value
