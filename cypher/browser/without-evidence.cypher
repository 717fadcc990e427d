// Arguments without evidence
MATCH (argument:Argument)
WHERE NOT (argument)<-[:BACKS]-()
RETURN argument.id AS id, argument.text AS text, round(argument.strength) AS strength
ORDER BY argument.strength DESC
LIMIT 25
