// Self-assessments. All are kept, so that trust at an earlier instant has the claim of that time.

// query: claims
UNWIND $rows AS id
MATCH (p:Person {space: $space, id: id})
RETURN id, COLLECT {
  MATCH (p)-[claim:CLAIMED]->(c)
  WITH claim, c
  ORDER BY claim.timestamp, claim.sequence
  RETURN claim {conceptId: c.id, .confidence, .timestamp, .id}
} AS value

// query: appendClaims
UNWIND $rows AS row
MATCH (p:Person {space: $space, id: row.personId}), (c:Concept {space: $space, id: row.conceptId})
CREATE (p)-[:CLAIMED {id: row.id, confidence: row.confidence, timestamp: row.timestamp, sequence: row.sequence}]->(c)
