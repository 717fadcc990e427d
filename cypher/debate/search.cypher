// query: byWords
// The index yields the best first, and only as many as are read: filtering before the limit loses none.
CALL db.index.fulltext.queryNodes('statement_words', $query) YIELD node AS s, score
WHERE {{isVisible}} AND ($ids IS NULL OR s.id IN $ids)
WITH s, score
LIMIT toInteger($first)
RETURN {{statement}} AS statement, score

// fragment: cosine
2 * vector.similarity.cosine(e.vector, $vector) - 1

// query: nearest
// The index's own scores are approximate. A neighbour that may not be shown has no statement.
CALL db.index.vector.queryNodes('embedding_vector', toInteger($count), $vector) YIELD node AS e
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
