// Refuted arguments, and what refuted them
WITH 'default' AS space
MATCH (objection)-[opposes:OPPOSES]->(refuted:Argument {space: space, lifecycle: 'REFUTED'})-[bears:SUPPORTS|OPPOSES]->(target)
RETURN objection, opposes, refuted, bears, target
LIMIT 100
