// query: weighedBy
// The statements whose scores the person has a part in.
MATCH (p:Person {id: $id})
RETURN [(p)-[:VOTED|RATED]->(s:Statement) | s.id]
  + [(p)-[:REVIEWED|RATED]->(:Evidence)-[:BACKS]->(s) | s.id]
  + [(p)-[:WROTE]->(s) | s.id] AS value

// query: disownLinks
// Erasure is rare, so it reads every link, and other writes keep no index for it.
MATCH ()-[link:SUPPORTS|OPPOSES {authorId: $id}]->()
REMOVE link.authorId

// query: erasePerson
MATCH (p:Person {id: $id})
FOREACH (s IN [(p)-[:WROTE]->(written) | written] | REMOVE s.authorExpertise)
FOREACH (v IN [(p)-[:HAS_EVENT]->(event) | event] | DETACH DELETE v)
DETACH DELETE p
