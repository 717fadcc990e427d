// Reasons that bear on several statements
MATCH (reason:Statement)
WHERE COUNT { (reason)-[:SUPPORTS|OPPOSES]->() } > 1
MATCH (reason)-[link:SUPPORTS|OPPOSES]->(target)
RETURN reason, link, target
LIMIT 100
