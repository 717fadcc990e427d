CREATE CONSTRAINT receipt_hash IF NOT EXISTS FOR (r:Receipt) REQUIRE r.hash IS UNIQUE;
CREATE CONSTRAINT receipt_id IF NOT EXISTS FOR (r:Receipt) REQUIRE r.id IS UNIQUE;
CREATE CONSTRAINT receipt_place IF NOT EXISTS FOR (r:Receipt) REQUIRE (r.sessionId, r.number) IS UNIQUE;
CREATE CONSTRAINT receipt_key_id IF NOT EXISTS FOR (k:ReceiptKey) REQUIRE k.id IS UNIQUE;
CREATE CONSTRAINT judgement_id IF NOT EXISTS FOR (j:Judgement) REQUIRE j.id IS UNIQUE;

CREATE INDEX receipt_sequence IF NOT EXISTS FOR (r:Receipt) ON (r.sequence);
