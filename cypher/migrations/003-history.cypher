CREATE CONSTRAINT alias_id IF NOT EXISTS FOR (a:Alias) REQUIRE a.id IS UNIQUE;

CREATE INDEX statement_held IF NOT EXISTS FOR (s:Statement) ON (s.held);
CREATE INDEX statement_created_at IF NOT EXISTS FOR (s:Statement) ON (s.createdAt);
CREATE INDEX change_sequence IF NOT EXISTS FOR (c:Change) ON (c.sequence);
