// The strongest arguments
MATCH (argument:Argument)
WITH argument
ORDER BY argument.weightedScore DESC
LIMIT 25
RETURN argument.text AS text, round(argument.reasonRank) AS reasonRank, round(argument.strength) AS strength,
  [(argument)-[link:SUPPORTS|OPPOSES]->(target) | toLower(type(link)) + ': ' + target.name] AS bearsOn
