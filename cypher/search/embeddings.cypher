// An embedding has its statement's id and no relationship to it. So storing one locks nothing that a writer needs.

// fragment: isUnembedded
s.text IS NOT NULL AND NOT EXISTS { (e:Embedding {id: s.id}) WHERE e.text = {{embeddedText}} }

// fragment: isOrphan
NOT EXISTS { (:Statement {id: e.id}) }

// query: allOutOfStep
MATCH (s:Statement)
WHERE {{isUnembedded}}
RETURN s.id AS id
UNION ALL
MATCH (e:Embedding)
WHERE {{isOrphan}}
RETURN e.id AS id

// query: outOfStep
UNWIND $rows AS id
WITH id
WHERE EXISTS { MATCH (s:Statement {id: id}) WHERE {{isUnembedded}} }
  OR EXISTS { MATCH (e:Embedding {id: id}) WHERE {{isOrphan}} }
RETURN id

// query: textsToEmbed
UNWIND $rows AS id
MATCH (s:Statement {id: id})
WHERE {{isUnembedded}}
RETURN id, {{embeddedText}} AS text

// query: saveEmbeddings
UNWIND $rows AS row
MERGE (e:Embedding {id: row.id})
SET e.text = row.text, e.name = 'embedding'
WITH e, row
CALL db.create.setNodeVectorProperty(e, 'vector', row.vector)

// query: deleteOrphans
UNWIND $rows AS id
MATCH (e:Embedding {id: id})
WHERE {{isOrphan}}
DELETE e
