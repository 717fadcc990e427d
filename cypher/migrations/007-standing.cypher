// Standing cannot be worked out in Cypher, nor for a large graph in one transaction. This mark keeps all other
// writes out until the service has scored every statement, in batches.
MATCH (g:Graph {id: 'graph'})
WHERE EXISTS { (:Statement) }
SET g.upgrading = true;
