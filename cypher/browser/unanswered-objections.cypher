// Strong objections that nobody has answered
MATCH (objection:Argument)-[:OPPOSES]->(target)
WHERE NOT (objection)<-[:OPPOSES]-()
RETURN objection.text AS text, round(objection.strength) AS strength, target.name AS against
ORDER BY objection.strength DESC
LIMIT 25
