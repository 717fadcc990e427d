// Arguments that are out of date, or will be next
WITH 'default' AS space
MATCH (argument:Argument {space: space})
RETURN toInteger(round(argument.standing)) AS standing, argument.text AS text, argument.lifecycle AS status,
  toString(date(argument.freshSince)) AS freshSince, toString(date(argument.agesAt)) AS outdatedFrom
ORDER BY argument.freshSince
LIMIT 25
