CREATE CONSTRAINT embedding_id IF NOT EXISTS FOR (e:Embedding) REQUIRE e.id IS UNIQUE;

CREATE FULLTEXT INDEX statement_words IF NOT EXISTS FOR (s:Statement) ON EACH [s.text, s.title]
OPTIONS {indexConfig: {`fulltext.analyzer`: 'standard-no-stop-words'}};

CREATE VECTOR INDEX embedding_vector IF NOT EXISTS FOR (e:Embedding) ON e.vector
OPTIONS {indexConfig: {`vector.dimensions`: 384, `vector.similarity_function`: 'cosine'}};
