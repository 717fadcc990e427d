// query: statementsById
UNWIND $rows AS id
MATCH (s:Statement {space: $space, id: id})
RETURN id, {{statement}} AS value

// query: takenIds
// The id of a statement that was merged away stays taken.
UNWIND $rows AS id
CALL (id) {
  MATCH (s:Statement {space: $space, id: id}) RETURN s
  UNION ALL
  MATCH (s:Alias {space: $space, id: id}) RETURN s
}
RETURN id, s {.kind, .text, .documentId, .inputDigest} AS value

// query: statementsWithLinks
// In lists, and with instants as numbers: the driver's time goes by the value, and a map's keys count too.
// One row for each, since it reads a row of over 64 kB several times as slowly.
{{keepPlan}}
UNWIND $rows AS id
MATCH (s:Statement {space: $space, id: id})
WITH id, s, properties(s) AS p
RETURN [
  id,
  [(author:Person)-[:WROTE]->(s) | author.id][0],
  [name IN $plain | p[name]],
  [name IN $instants | CASE WHEN p[name] IS :: ZONED DATETIME THEN toFloat(p[name].epochMillis) END],
  [(reason:Statement)-[link:SUPPORTS|OPPOSES]->(s) | [reason.id, link:SUPPORTS, link.premise, link.unconfirmed]],
  [(s)-[link:SUPPORTS|OPPOSES]->(target:Statement) | [target.id, link:SUPPORTS, link.premise, link.unconfirmed]]
] AS value

// query: survivorIds
UNWIND $rows AS id
MATCH (:Alias {space: $space, id: id})-[:MERGED_INTO]->(s)
RETURN id, s.id AS value

// query: reasonTexts
UNWIND $rows AS toId
MATCH (s:Statement)-[:SUPPORTS|OPPOSES]->(:Statement {space: $space, id: toId})
WHERE {{isVisible}}
RETURN s.id AS id, s.text AS text, toId

// query: heldAmong
UNWIND $rows AS id
MATCH (s:Statement {space: $space, id: id})
WHERE s.held IS NOT NULL
RETURN id, {held: s.held, authorId: [(author:Person)-[:WROTE]->(s) | author.id][0]} AS value

// query: createStatements
UNWIND $rows AS row
CREATE (s:Statement:$($label) {space: $space, spaceKey: {{spaceKey}}})
SET s += row

// query: updateStatements
UNWIND $rows AS row
MATCH (s:Statement {space: $space, id: row.id})
SET s += row

// query: relabelStatements
// A belief has no premises. Returns the statements that were.
UNWIND $rows AS row
MATCH (s:Statement {space: $space, id: row.id})
REMOVE s:Belief:Argument
SET s:$(row.label)
WITH s
MATCH (s)<-[link:SUPPORTS {premise: true}]-(reason)
REMOVE link.premise
RETURN reason.id AS id

// query: saveAuthors
UNWIND $rows AS row
MATCH (s:Statement {space: $space, id: row.id}), (p:Person {space: $space, id: row.authorId})
CREATE (p)-[:WROTE]->(s)

// query: neighbours
// The score of a statement that a held one bears on does not depend on the link.
UNWIND $rows AS id
MATCH (s:Statement {space: $space, id: id})
RETURN id, s.held AS held,
  [(s)<-[:SUPPORTS|OPPOSES]-(reason:Statement) | reason.id] AS reasonIds,
  [(s)-[:SUPPORTS|OPPOSES]->(target:Statement) | target.id] AS targetIds

// query: deleteStatements
UNWIND $rows AS id
MATCH (s:Statement {space: $space, id: id})
FOREACH (part IN [(each)-[:BACKS|MERGED_INTO|SCORE_OF]->(s) | each] | DETACH DELETE part)
DETACH DELETE s

// query: hasOthersContributions
// Whether anyone but its author and $personId has replied to it, linked it, voted on it, reviewed it or chosen it.
// A hold on it counts too, unless its author asked for that. A reply or a target that is held does not, or this would give it away.
UNWIND $rows AS id
MATCH (s:Statement {space: $space, id: id})
WITH id, s, [(author:Person)-[:WROTE]->(s) | author.id] + $personId AS insiders
RETURN id,
  s.moderated IS NOT NULL OR (s.held IS NOT NULL AND coalesce(s.holdReason, '') <> $proposed)
  OR EXISTS { (s)<-[link:SUPPORTS|OPPOSES]-(reason) WHERE reason.held IS NULL AND (link.authorId IS NULL OR NOT link.authorId IN insiders) }
  OR EXISTS { (s)-[link:SUPPORTS|OPPOSES]->(target) WHERE target.held IS NULL AND NOT link.authorId IN insiders }
  OR EXISTS { (s)<-[:VOTED|RATED]-(p:Person) WHERE NOT p.id IN insiders }
  OR EXISTS { (s)<-[:BACKS]-()<-[:ADDED|REVIEWED|RATED]-(p:Person) WHERE NOT p.id IN insiders }
  OR EXISTS { (s)<-[:CHOSE]-(d) WHERE NOT EXISTS { (d)<-[:RECORDED]-(p:Person) WHERE p.id IN insiders } }
  AS value

// query: conceptIdsOf
UNWIND $rows AS id
MATCH (s:Statement {space: $space, id: id})
RETURN id, {{conceptIds}} AS value

// query: clearTopics
UNWIND $rows AS id
MATCH (:Statement {space: $space, id: id})-[about:ABOUT]->()
DELETE about

// query: createTopics
UNWIND $rows AS row
MATCH (s:Statement {space: $space, id: row.id}), (c:Concept {space: $space, id: row.conceptId})
CREATE (s)-[:ABOUT {position: row.position}]->(c)
