// The single (:Graph) node has the version of the stored data, and is the lock for work on all spaces at once.

// query across spaces: state
MATCH (g:Graph {id: 'graph'})
RETURN {{graphState}}

// query across spaces: uniqueGraph
CREATE CONSTRAINT graph_id IF NOT EXISTS FOR (g:Graph) REQUIRE g.id IS UNIQUE

// query across spaces: lockGraph
// No space is created while this is held.
MERGE (g:Graph {id: 'graph'})
ON CREATE SET g.name = 'Reasongraph', g.revision = 0, g.version = toInteger($version)
SET g.revision = g.revision + 1
RETURN g.revision AS revision, {{graphState}}

// query across spaces: lockSpaces
// For whoever holds the graph's lock. A writer takes only its own space's, so the order does not matter.
MATCH (space:Space)
SET space.revision = space.revision

// query across spaces: saveVersion
MATCH (g:Graph {id: 'graph'})
SET g.version = toInteger($version)

// query across spaces: endUpgrade
MATCH (g:Graph {id: 'graph'})
REMOVE g.upgrading

// query across spaces: populatingIndexes
// db.awaitIndexes holds locks while it waits, which can stall the constraint that another instance is creating.
SHOW INDEXES YIELD state
WHERE state = 'POPULATING'
RETURN count(*) AS value

// fragment: isSpaceless
n.space IS NULL AND NOT n:Graph|Space
AND n:Statement|Evidence|Person|Concept|Bundle|Verification|Alias|Change|ScoreChange|Receipt|ReceiptKey|Judgement|Embedding|Revision|Question|Decision

// query across spaces: spacelessCount
MATCH (n)
WHERE {{isSpaceless}}
RETURN count(n) AS value

// query across spaces: adoptNodes
// Gives $space to nodes that have none. Before there were spaces nobody noted who had used a token, so that goes by
// what only a request of their own leaves behind.
MATCH (n)
WHERE {{isSpaceless}}
WITH n
LIMIT toInteger($limit)
SET n.space = $space
FOREACH (s IN CASE WHEN n:Statement THEN [n] END | SET s.spaceKey = {{spaceKey}})
FOREACH (p IN CASE WHEN n:Person AND (n.pseudonym IS NOT NULL OR n.sharesExpertise IS NOT NULL
  OR EXISTS { (n)-[:MADE|RETRACTED|CLAIMED]->() }
  OR EXISTS { (n)-[said:VOTED|RATED|REVIEWED]->() WHERE said.documentId IS NULL }) THEN [n] END | SET p.hasOwnToken = true)
RETURN count(n) AS value

// query across spaces: adoptByNeighbours
// A node that was made by hand beside others belongs with them. Anywhere else, it would link two spaces.
MATCH (n)
WHERE {{isSpaceless}}
WITH n, [(n)--(neighbour) WHERE neighbour.space IS NOT NULL | neighbour.space][0] AS space
WHERE space IS NOT NULL
SET n.space = space
RETURN count(n) AS value
