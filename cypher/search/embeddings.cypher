// An embedding has its statement's id and no relationship to it. So storing one locks nothing that a writer needs.

// fragment: isUnembedded
s.text IS NOT NULL AND NOT EXISTS { (e:Embedding {space: $space, id: s.id}) WHERE e.text = {{embeddedText}} }

// fragment: isOrphan
NOT EXISTS { MATCH (:Statement {space: $space, id: e.id}) RETURN true }

// query: allOutOfStep
MATCH (s:Statement {space: $space})
WHERE s.id IS NOT NULL AND {{isUnembedded}}
RETURN s.id AS id
UNION ALL
MATCH (e:Embedding {space: $space})
WHERE e.id IS NOT NULL AND {{isOrphan}}
RETURN e.id AS id

// query: outOfStep
UNWIND $rows AS id
WITH id
WHERE EXISTS { MATCH (s:Statement {space: $space, id: id}) WHERE {{isUnembedded}} }
  OR EXISTS { MATCH (e:Embedding {space: $space, id: id}) WHERE {{isOrphan}} }
RETURN id

// query: textsToEmbed
UNWIND $rows AS id
MATCH (s:Statement {space: $space, id: id})
WHERE {{isUnembedded}}
RETURN id, {{embeddedText}} AS text

// query: saveEmbeddings
// Its statement may have gone meanwhile, with its whole space.
UNWIND $rows AS row
MATCH (:Statement {space: $space, id: row.id})
MERGE (e:Embedding {space: $space, id: row.id})
SET e.text = row.text, e.name = 'embedding'
WITH e, row
CALL db.create.setNodeVectorProperty(e, 'vector', row.vector)

// query: deleteOrphans
UNWIND $rows AS id
MATCH (e:Embedding {space: $space, id: id})
WHERE {{isOrphan}}
DELETE e

// query: embeddedRevision
MATCH (progress:EmbeddingProgress {space: $space})
RETURN progress.revision AS value

// query: saveEmbeddedRevision
// This is not kept on the (:Space) node, which is the writers' lock.
MATCH (space:Space {id: $space})
WHERE space.deleting IS NULL
MERGE (progress:EmbeddingProgress {space: $space})
SET progress.revision = toInteger($revision), progress.name = 'embedding progress'

// query across spaces: spacesBehind
MATCH (space:Space)
WHERE space.deleting IS NULL AND NOT EXISTS { (progress:EmbeddingProgress {space: space.id}) WHERE progress.revision = space.revision }
RETURN space {.id, .uid} AS value
