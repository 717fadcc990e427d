// query: byWords
// The index yields the best first, and only as many as are read: filtering before the limit loses none.
// It is told the space too, so that it does not go through the hits of every other. The space adds nothing to a
// score, and so a query in which Lucene finds no word at all has no hit.
CALL db.index.fulltext.queryNodes('statement_search', '+spaceKey:' + {{spaceKey}} + '^0 +(' + $query + ')') YIELD node AS s, score
WHERE s.space = $space AND score > 0 AND {{isVisible}} AND ($ids IS NULL OR s.id IN $ids)
WITH s
LIMIT toInteger($count)
RETURN s.id AS id, left(coalesce(toStringOrNull(s.title), '') + ' ' + s.text, toInteger($characters)) AS text

// query: wordings
// A node that was made by hand may hold anything, and must not stop an upgrade.
UNWIND $rows AS id
MATCH (s:Statement {space: $space, id: id})
WHERE s.text IS :: STRING NOT NULL
RETURN id, toStringOrNull(s.title) AS title, s.text AS text, s.foldedWords AS foldedWords

// fragment: cosine
2 * vector.similarity.cosine(e.vector, $vector) - 1

// query: embeddingCount
MATCH (e:Embedding {space: $space})
USING INDEX e:Embedding(space, id)
WHERE e.id IS NOT NULL
WITH e
LIMIT toInteger($most)
RETURN count(e) AS value

// query: nearest
// The index's own scores are approximate. It holds every space, and a neighbour that may not be shown has no statement.
CALL db.index.vector.queryNodes('embedding_search', toInteger($count), $vector) YIELD node AS e
OPTIONAL MATCH (s:Statement {space: $space, id: e.id})
WHERE e.space = $space AND {{isVisible}} AND e.text = {{embeddedText}}
WITH s.id AS id, {{cosine}} AS score
WHERE score >= $least
RETURN count(*) AS near, collect(CASE WHEN id IS NOT NULL THEN {id: id, score: score} END) AS shown

// fragment: nearestOfThose
WITH e, {{cosine}} AS score
WHERE score >= $least
MATCH (s:Statement {space: $space, id: e.id})
WHERE {{isVisible}} AND e.text = {{embeddedText}}
RETURN s.id AS id, score
ORDER BY score DESC, id
LIMIT toInteger($count)

// query: nearestInSpace
MATCH (e:Embedding {space: $space})
USING INDEX e:Embedding(space, id)
WHERE e.id IS NOT NULL
{{nearestOfThose}}

// query: nearestAmong
// The index cannot be told where to look, so within one debate every vector is compared.
UNWIND $ids AS id
MATCH (e:Embedding {space: $space, id: id})
{{nearestOfThose}}

// query: mendSpaceKeys
MATCH (s:Statement {space: $space})
USING INDEX s:Statement(space, id)
WHERE s.id IS NOT NULL AND coalesce(s.spaceKey, '') <> {{spaceKey}}
SET s.spaceKey = {{spaceKey}}
