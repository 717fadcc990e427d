// Strong objections that nobody has answered
// `strength` adds up all the reasons beneath it, however few people back them.
WITH 'default' AS space
MATCH (objection:Argument {space: space})-[:OPPOSES]->(target)
WHERE NOT (objection)<-[:OPPOSES]-()
RETURN toInteger(round(objection.standing)) AS standing, objection.text AS text,
  round(objection.strength) AS strength, target.name AS against
ORDER BY objection.standing DESC
LIMIT 25
