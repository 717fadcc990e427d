CREATE CONSTRAINT space_question_id IF NOT EXISTS FOR (n:Question) REQUIRE (n.space, n.id) IS UNIQUE;
CREATE CONSTRAINT space_decision_id IF NOT EXISTS FOR (n:Decision) REQUIRE (n.space, n.id) IS UNIQUE;
CREATE CONSTRAINT space_deletion_sequence IF NOT EXISTS FOR (n:Deletion) REQUIRE (n.space, n.sequence) IS UNIQUE;

CREATE INDEX space_question_created_at IF NOT EXISTS FOR (n:Question) ON (n.space, n.createdAt);
CREATE INDEX space_question_document IF NOT EXISTS FOR (n:Question) ON (n.space, n.documentId);
CREATE INDEX space_deleted_id IF NOT EXISTS FOR (n:Deleted) ON (n.space, n.id);
CREATE INDEX space_change_at IF NOT EXISTS FOR (n:Change) ON (n.space, n.at);
CREATE INDEX deletion_at IF NOT EXISTS FOR (n:Deletion) ON (n.at);
