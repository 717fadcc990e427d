CREATE CONSTRAINT revision_number IF NOT EXISTS FOR (r:Revision) REQUIRE r.number IS UNIQUE;
CREATE CONSTRAINT person_id IF NOT EXISTS FOR (p:Person) REQUIRE p.id IS UNIQUE;
CREATE CONSTRAINT statement_id IF NOT EXISTS FOR (s:Statement) REQUIRE s.id IS UNIQUE;
CREATE CONSTRAINT evidence_id IF NOT EXISTS FOR (e:Evidence) REQUIRE e.id IS UNIQUE;

CREATE INDEX statement_document IF NOT EXISTS FOR (s:Statement) ON (s.documentId);
CREATE INDEX argument_ages_at IF NOT EXISTS FOR (a:Argument) ON (a.agesAt);
CREATE INDEX belief_created_at IF NOT EXISTS FOR (b:Belief) ON (b.createdAt);
CREATE INDEX belief_conclusion_score IF NOT EXISTS FOR (b:Belief) ON (b.conclusionScore);
CREATE INDEX belief_strength IF NOT EXISTS FOR (b:Belief) ON (b.strength);
