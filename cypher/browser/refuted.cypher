// Refuted arguments, and what refuted them
MATCH (objection)-[opposes:OPPOSES]->(refuted:Argument {lifecycle: 'REFUTED'})-[bears:SUPPORTS|OPPOSES]->(target)
RETURN objection, opposes, refuted, bears, target
LIMIT 100
