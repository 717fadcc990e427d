// The spaces
// Every other query begins with the line `WITH 'default' AS space`. Put an id from this list there.
MATCH (space:Space)
WHERE space.deleting IS NULL
WITH space
ORDER BY space.id
LIMIT 1000
RETURN space.id AS id, space.name AS name, space.private AS private,
  COUNT { MATCH (belief:Belief {space: space.id}) WHERE belief.createdAt IS NOT NULL } AS beliefs,
  COUNT { MATCH (member:Person {space: space.id}) WHERE member.joinedAt IS NOT NULL } AS members
