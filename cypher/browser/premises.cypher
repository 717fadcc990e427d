// Premises, the weakest first
// An argument needs its premises: one that stands below 50 takes the argument down with it.
WITH 'default' AS space
MATCH (premise:Statement {space: space})-[:SUPPORTS {premise: true}]->(argument:Argument)
RETURN toInteger(round(premise.standing)) AS standing, premise.text AS text,
  toInteger(round(argument.standing)) AS argumentStanding, argument.name AS premiseOf,
  [(objection)-[:OPPOSES]->(premise) | objection.name] AS objections
ORDER BY premise.standing
LIMIT 100
