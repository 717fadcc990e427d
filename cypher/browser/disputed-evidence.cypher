// Disputed evidence, and who disputes it
MATCH (person:Person)-[review:REVIEWED {review: 'DISPUTED'}]->(evidence:Evidence)-[backs:BACKS]->(argument)
WHERE evidence.disputed > evidence.verified
RETURN person, review, evidence, backs, argument
LIMIT 100
