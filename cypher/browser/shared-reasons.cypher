// Reasons that bear on several statements
WITH 'default' AS space
MATCH (reason:Statement {space: space})
WHERE COUNT { (reason)-[:SUPPORTS|OPPOSES]->() } > 1
MATCH (reason)-[link:SUPPORTS|OPPOSES]->(target)
RETURN reason, link, target
LIMIT 100
