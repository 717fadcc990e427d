// Circular support
// The members of one cycle share the property `cycle`.
WITH 'default' AS space
MATCH (reason:Statement {space: space, circular: true})-[link:SUPPORTS]->(target)
WHERE target.cycle = reason.cycle
RETURN reason, link, target
LIMIT 100
