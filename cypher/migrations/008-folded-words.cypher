// An index cannot be altered, so both get a successor. New names make this safe to repeat without building them again.
CREATE FULLTEXT INDEX statement_search IF NOT EXISTS FOR (s:Statement) ON EACH [s.text, s.title, s.foldedWords]
OPTIONS {indexConfig: {`fulltext.analyzer`: 'standard-no-stop-words'}};
DROP INDEX statement_words IF EXISTS;

// Left to itself, Neo4j quantizes vectors to a byte for each dimension or to a bit, depending on its release.
DROP INDEX embedding_vector IF EXISTS;
CREATE VECTOR INDEX embedding_search IF NOT EXISTS FOR (e:Embedding) ON e.vector
OPTIONS {indexConfig: {`vector.dimensions`: 384, `vector.similarity_function`: 'cosine', `vector.quantization.enabled`: false}};

// Cypher cannot fold words. The service does, in batches, while this mark keeps other writes out.
MATCH (g:Graph {id: 'graph'})
WHERE EXISTS { (:Statement) }
SET g.upgrading = true;
