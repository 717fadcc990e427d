// query: receiptsByHash
UNWIND $rows AS id
MATCH (r:Receipt {space: $space, hash: id})
RETURN id, r.document AS value

// query: receiptById
MATCH (r:Receipt {space: $space, id: $id})
RETURN r {.hash, .inputDigest} AS value

// query: heads
UNWIND $rows AS id
CALL (id) {
  MATCH (r:Receipt {space: $space, sessionId: id})
  WHERE r.number > 0
  RETURN r
  ORDER BY r.space DESC, r.sessionId DESC, r.number DESC
  LIMIT 1
}
RETURN id, r {.hash, .number, .timestamp} AS value

// query: appendReceipt
MERGE (k:ReceiptKey {space: $space, id: $key.id})
ON CREATE SET k.name = $key.id, k.publicKey = $key.publicKey
CREATE (r:Receipt {space: $space})
SET r += $properties
WITH r
MATCH (previous:Receipt {space: $space, hash: $previousHash})
CREATE (r)-[:FOLLOWS]->(previous)

// query: pseudonymOf
// It is random and lies only on the person, so erasing them leaves nothing that leads back to them.
MATCH (p:Person {space: $space, id: $personId})
SET p.pseudonym = coalesce(p.pseudonym, randomUUID())
RETURN p.pseudonym AS value

// query: keys
MATCH (k:ReceiptKey {space: $space})
WHERE k.id IS NOT NULL
RETURN k {.id, .publicKey} AS value
ORDER BY k.id

// fragment: isWanted
($agentId IS NULL OR r.agentId = $agentId) AND ($status IS NULL OR r.status = $status)

// query: allPage
MATCH (r:Receipt {space: $space})
USING INDEX r:Receipt(space, sequence)
WHERE r.sequence > coalesce($after.key, 0) AND {{isWanted}}
RETURN r.sequence AS key, r.document AS document
ORDER BY r.space, r.sequence
LIMIT toInteger($limit)

// query: allCount
MATCH (r:Receipt {space: $space})
WHERE r.sequence IS NOT NULL AND {{isWanted}}
RETURN count(r) AS value

// query: sessionPage
MATCH (r:Receipt {space: $space, sessionId: $sessionId})
WHERE r.number > coalesce($after.key, 0) AND {{isWanted}}
RETURN r.number AS key, r.document AS document
ORDER BY r.space, r.sessionId, r.number
LIMIT toInteger($limit)

// query: sessionCount
MATCH (r:Receipt {space: $space, sessionId: $sessionId})
WHERE r.number > 0 AND {{isWanted}}
RETURN count(r) AS value

// query: judgement
MATCH (j:Judgement {space: $space, id: $id})
RETURN properties(j) AS value

// query: keepJudgement
// Of two that were made at once, the first stands.
MERGE (j:Judgement {space: $space, id: $id})
ON CREATE SET j += $scores, j.name = 'judgement'
RETURN properties(j) AS value

// query: attach
MATCH (a:Statement {space: $space, id: $argumentId}), (r:Receipt {space: $space, hash: $hash})
CREATE (a)-[:ATTESTED_BY]->(r)

// query: detach
MATCH (:Statement {space: $space, id: $argumentId})-[attested:ATTESTED_BY]->()
DELETE attested

// query: receiptsOfArguments
UNWIND $rows AS id
MATCH (:Statement {space: $space, id: id})-[:ATTESTED_BY]->(r)
RETURN id, r.document AS value
