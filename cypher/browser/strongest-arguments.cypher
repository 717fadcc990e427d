// The arguments that stand best
// `reasonRank` rates an argument for the conclusion score, from four factors: its sources (`evidenceSupport`, 40%),
// its support against its objections (`resistance`, 30%), how central it is (`networkPosition`, 20%),
// and its votes, weighted by expertise (`expertConsensus`, 10%).
// `strength` adds up all the reasons beneath it, however few people back them.
WITH 'default' AS space
MATCH (argument:Argument {space: space})
WITH argument
ORDER BY argument.standing DESC
LIMIT 25
RETURN toInteger(round(argument.standing)) AS standing, argument.text AS text, argument.backers AS backers,
  round(argument.reasonRank) AS reasonRank,
  round(argument.evidenceSupport) AS evidenceSupport, round(argument.resistance) AS resistance,
  round(argument.networkPosition) AS networkPosition, round(argument.expertConsensus) AS expertConsensus,
  round(argument.strength) AS strength,
  [(argument)-[link:SUPPORTS|OPPOSES]->(target) | toLower(type(link)) + ': ' + target.name] AS bearsOn
