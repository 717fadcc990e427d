// Circular support
// The members of one cycle share the property `cycle`.
MATCH (reason:Statement {circular: true})-[link:SUPPORTS]->(target)
WHERE target.cycle = reason.cycle
RETURN reason, link, target
LIMIT 100
