// Arguments without evidence
// `strength` adds up all the reasons beneath it, however few people back them.
WITH 'default' AS space
MATCH (argument:Argument {space: space})
WHERE NOT (argument)<-[:BACKS]-()
RETURN toInteger(round(argument.standing)) AS standing, argument.id AS id, argument.text AS text,
  round(argument.strength) AS strength
ORDER BY argument.standing DESC
LIMIT 25
