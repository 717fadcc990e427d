// query: reviewTotals
UNWIND $rows AS id
MATCH (e:Evidence)-[:BACKS]->(:Statement {id: id})
WHERE NOT e.repeated
RETURN id, {verified: sum(e.verified), disputed: sum(e.disputed)} AS value
