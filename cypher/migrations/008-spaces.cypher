// What was unique or indexed in the whole database now is so in each space. New names make this safe to repeat.
CREATE CONSTRAINT space_revision_number IF NOT EXISTS FOR (n:Revision) REQUIRE (n.space, n.number) IS UNIQUE;
CREATE CONSTRAINT space_person_id IF NOT EXISTS FOR (n:Person) REQUIRE (n.space, n.id) IS UNIQUE;
CREATE CONSTRAINT space_statement_id IF NOT EXISTS FOR (n:Statement) REQUIRE (n.space, n.id) IS UNIQUE;
CREATE CONSTRAINT space_evidence_id IF NOT EXISTS FOR (n:Evidence) REQUIRE (n.space, n.id) IS UNIQUE;
CREATE CONSTRAINT space_concept_id IF NOT EXISTS FOR (n:Concept) REQUIRE (n.space, n.id) IS UNIQUE;
CREATE CONSTRAINT space_bundle_name IF NOT EXISTS FOR (n:Bundle) REQUIRE (n.space, n.name) IS UNIQUE;
CREATE CONSTRAINT space_verification_id IF NOT EXISTS FOR (n:Verification) REQUIRE (n.space, n.id) IS UNIQUE;
CREATE CONSTRAINT space_alias_id IF NOT EXISTS FOR (n:Alias) REQUIRE (n.space, n.id) IS UNIQUE;
CREATE CONSTRAINT space_embedding_id IF NOT EXISTS FOR (n:Embedding) REQUIRE (n.space, n.id) IS UNIQUE;
CREATE CONSTRAINT space_receipt_hash IF NOT EXISTS FOR (n:Receipt) REQUIRE (n.space, n.hash) IS UNIQUE;
CREATE CONSTRAINT space_receipt_id IF NOT EXISTS FOR (n:Receipt) REQUIRE (n.space, n.id) IS UNIQUE;
CREATE CONSTRAINT space_receipt_place IF NOT EXISTS FOR (n:Receipt) REQUIRE (n.space, n.sessionId, n.number) IS UNIQUE;
CREATE CONSTRAINT space_receipt_key_id IF NOT EXISTS FOR (n:ReceiptKey) REQUIRE (n.space, n.id) IS UNIQUE;
CREATE CONSTRAINT space_judgement_id IF NOT EXISTS FOR (n:Judgement) REQUIRE (n.space, n.id) IS UNIQUE;
CREATE CONSTRAINT space_invitation_id IF NOT EXISTS FOR (n:Invitation) REQUIRE (n.space, n.id) IS UNIQUE;
CREATE CONSTRAINT space_id IF NOT EXISTS FOR (n:Space) REQUIRE n.id IS UNIQUE;
CREATE CONSTRAINT invitation_code IF NOT EXISTS FOR (n:Invitation) REQUIRE n.codeHash IS UNIQUE;
CREATE CONSTRAINT embedding_progress IF NOT EXISTS FOR (n:EmbeddingProgress) REQUIRE n.space IS UNIQUE;

CREATE INDEX space_statement_document IF NOT EXISTS FOR (n:Statement) ON (n.space, n.documentId);
CREATE INDEX space_statement_held IF NOT EXISTS FOR (n:Statement) ON (n.space, n.held);
CREATE INDEX space_statement_created_at IF NOT EXISTS FOR (n:Statement) ON (n.space, n.createdAt);
CREATE INDEX space_argument_ages_at IF NOT EXISTS FOR (n:Argument) ON (n.space, n.agesAt);
CREATE INDEX space_belief_created_at IF NOT EXISTS FOR (n:Belief) ON (n.space, n.createdAt);
CREATE INDEX space_belief_standing IF NOT EXISTS FOR (n:Belief) ON (n.space, n.standing);
CREATE INDEX space_belief_conclusion_score IF NOT EXISTS FOR (n:Belief) ON (n.space, n.conclusionScore);
CREATE INDEX space_belief_strength IF NOT EXISTS FOR (n:Belief) ON (n.space, n.strength);
CREATE INDEX space_concept_name IF NOT EXISTS FOR (n:Concept) ON (n.space, n.name);
CREATE INDEX space_verification_document IF NOT EXISTS FOR (n:Verification) ON (n.space, n.documentId);
CREATE INDEX space_change_sequence IF NOT EXISTS FOR (n:Change) ON (n.space, n.sequence);
CREATE INDEX space_receipt_sequence IF NOT EXISTS FOR (n:Receipt) ON (n.space, n.sequence);
CREATE INDEX space_member_joined_at IF NOT EXISTS FOR (n:Person) ON (n.space, n.joinedAt);

CREATE FULLTEXT INDEX statement_search IF NOT EXISTS FOR (s:Statement) ON EACH [s.text, s.title, s.foldedWords, s.spaceKey]
OPTIONS {indexConfig: {`fulltext.analyzer`: 'standard-no-stop-words'}};

DROP CONSTRAINT revision_number IF EXISTS;
DROP CONSTRAINT person_id IF EXISTS;
DROP CONSTRAINT statement_id IF EXISTS;
DROP CONSTRAINT evidence_id IF EXISTS;
DROP CONSTRAINT concept_id IF EXISTS;
DROP CONSTRAINT bundle_name IF EXISTS;
DROP CONSTRAINT verification_id IF EXISTS;
DROP CONSTRAINT alias_id IF EXISTS;
DROP CONSTRAINT embedding_id IF EXISTS;
DROP CONSTRAINT receipt_hash IF EXISTS;
DROP CONSTRAINT receipt_id IF EXISTS;
DROP CONSTRAINT receipt_place IF EXISTS;
DROP CONSTRAINT receipt_key_id IF EXISTS;
DROP CONSTRAINT judgement_id IF EXISTS;
DROP INDEX statement_document IF EXISTS;
DROP INDEX statement_held IF EXISTS;
DROP INDEX statement_created_at IF EXISTS;
DROP INDEX argument_ages_at IF EXISTS;
DROP INDEX belief_created_at IF EXISTS;
DROP INDEX belief_standing IF EXISTS;
DROP INDEX belief_conclusion_score IF EXISTS;
DROP INDEX belief_strength IF EXISTS;
DROP INDEX concept_name IF EXISTS;
DROP INDEX verification_document IF EXISTS;
DROP INDEX change_sequence IF EXISTS;
DROP INDEX receipt_sequence IF EXISTS;
DROP INDEX statement_words IF EXISTS;
DROP INDEX embedding_vector IF EXISTS;

// These take the place of indexes that have just gone. People in Neo4j Browser look things up by their id alone.
CREATE INDEX any_statement_id IF NOT EXISTS FOR (n:Statement) ON (n.id);
CREATE INDEX any_person_id IF NOT EXISTS FOR (n:Person) ON (n.id);
CREATE INDEX any_concept_id IF NOT EXISTS FOR (n:Concept) ON (n.id);

// Left to itself, Neo4j quantizes vectors to a byte for each dimension or to a bit, depending on its release.
CREATE VECTOR INDEX embedding_search IF NOT EXISTS FOR (e:Embedding) ON e.vector
OPTIONS {indexConfig: {`vector.dimensions`: 384, `vector.similarity_function`: 'cosine', `vector.quantization.enabled`: false}};

// What is stored becomes the default space, whose revisions go on from the graph's. The service gives each node its
// space and each statement its folded words, in batches, while the mark keeps other writes out.
MATCH (g:Graph {id: 'graph'})
WHERE EXISTS { MATCH (n) WHERE NOT n:Graph|Space }
SET g.upgrading = true
MERGE (space:Space {id: 'default'})
ON CREATE SET space.uid = 'default', space.name = 'Default', space.private = false, space.revision = g.revision;
