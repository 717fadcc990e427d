// query: byWords
// The index yields the best first, and only as many as are read: filtering before the limit loses none.
CALL db.index.fulltext.queryNodes('statement_search', $query) YIELD node AS s, score
WHERE {{isVisible}} AND ($ids IS NULL OR s.id IN $ids)
WITH s, score
LIMIT toInteger($first)
RETURN {{statement}} AS statement, score

// query: wordings
// A node that was made by hand may hold anything, and must not stop an upgrade.
UNWIND $rows AS id
MATCH (s:Statement {id: id})
WHERE s.text IS :: STRING NOT NULL
RETURN id, toStringOrNull(s.title) AS title, s.text AS text, s.foldedWords AS foldedWords

// fragment: cosine
2 * vector.similarity.cosine(e.vector, $vector) - 1

// query: nearest
// The index's own scores are approximate. A neighbour that may not be shown has no statement.
CALL db.index.vector.queryNodes('embedding_search', toInteger($count), $vector) YIELD node AS e
OPTIONAL MATCH (s:Statement {id: e.id})
WHERE {{isVisible}} AND e.text = {{embeddedText}}
RETURN s.id AS id, {{cosine}} AS score

// query: nearestAmong
// The index cannot be told where to look, so within one debate every vector is compared.
UNWIND $ids AS id
MATCH (e:Embedding {id: id})
WITH e, {{cosine}} AS score
WHERE score >= $least
MATCH (s:Statement {id: e.id})
WHERE {{isVisible}} AND e.text = {{embeddedText}}
RETURN s.id AS id, score
ORDER BY score DESC, id
LIMIT toInteger($count)
