// Disputed evidence, and who disputes it
WITH 'default' AS space
MATCH (person:Person {space: space})-[review:REVIEWED {review: 'DISPUTED'}]->(evidence:Evidence)-[backs:BACKS]->(argument)
WHERE evidence.disputed > evidence.verified
RETURN person, review, evidence, backs, argument
LIMIT 100
