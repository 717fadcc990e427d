// A merge copies to the survivor what it lacks. Deleting the duplicate then removes the originals.

// fragment: pair
MATCH (duplicate:Statement {space: $space, id: $duplicateId}), (survivor:Statement {space: $space, id: $survivorId})
WITH duplicate, survivor

// query: copyReasons
{{pair}}
MATCH (reason:Statement)-[link:SUPPORTS|OPPOSES]->(duplicate)
WHERE reason <> survivor AND NOT EXISTS { (reason)-[:SUPPORTS|OPPOSES]->(survivor) }
CREATE (reason)-[copy:$(type(link))]->(survivor)
SET copy = properties(link)

// query: joinTargets
// Where both bear on a statement in the same way, it keeps its premise, and a link that was confirmed stays so.
{{pair}}
MATCH (duplicate)-[link:SUPPORTS|OPPOSES]->()<-[kept:SUPPORTS|OPPOSES]-(survivor)
WHERE type(link) = type(kept)
SET kept.premise = coalesce(kept.premise, link.premise), kept.unconfirmed = CASE WHEN link.unconfirmed THEN kept.unconfirmed END

// query: copyTargets
{{pair}}
MATCH (duplicate)-[link:SUPPORTS|OPPOSES]->(target:Statement)
WHERE target <> survivor AND NOT EXISTS { (survivor)-[:SUPPORTS|OPPOSES]->(target) }
CREATE (survivor)-[copy:$(type(link))]->(target)
SET copy = properties(link)

// query: copyVotes
// What moves no longer belongs to a document, or importing that again would remove it.
{{pair}}
MATCH (p:Person)-[vote:VOTED]->(duplicate)
WHERE NOT EXISTS { (p)-[:VOTED]->(survivor) }
CREATE (p)-[:VOTED {direction: vote.direction, expertise: vote.expertise, castAt: vote.castAt}]->(survivor)

// query: copyRatings
// A moderator's figure for the duplicate becomes an ordinary rating.
{{pair}}
MATCH (p:Person)-[rating:RATED]->(duplicate)
WHERE NOT EXISTS { (p)-[:RATED {figure: rating.figure}]->(survivor) }
CREATE (p)-[:RATED {figure: rating.figure, value: rating.value}]->(survivor)

// query: copyTopics
{{pair}}
WITH duplicate, survivor, COUNT { (survivor)-[:ABOUT]->() } AS count
MATCH (duplicate)-[about:ABOUT]->(concept)
WHERE NOT EXISTS { (survivor)-[:ABOUT]->(concept) }
CREATE (survivor)-[:ABOUT {position: count + about.position}]->(concept)

// query: copyAnswers
{{pair}}
MATCH (duplicate)-[answers:ANSWERS]->(q)
MERGE (survivor)-[copy:ANSWERS]->(q)
ON CREATE SET copy.documentId = answers.documentId

// query: copyChoices
{{pair}}
MATCH (d)-[:CHOSE]->(duplicate)
CREATE (d)-[:CHOSE]->(survivor)

// query: copyDeletedReasons
// If one of these is restored, it bears on the survivor.
{{pair}}
MATCH (reason:Deleted)-[kept:KEPT]->(duplicate)
WHERE NOT EXISTS { (reason)-[:KEPT]->(survivor) }
CREATE (reason)-[copy:KEPT]->(survivor)
SET copy = properties(kept)

// query: copyDeletedTargets
{{pair}}
MATCH (duplicate)-[kept:KEPT]->(target:Deleted)
WHERE NOT EXISTS { (survivor)-[:KEPT]->(target) }
CREATE (survivor)-[copy:KEPT]->(target)
SET copy = properties(kept)

// query: moveEvidence
{{pair}}
MATCH (e:Evidence)-[backs:BACKS]->(duplicate)
SET e.position = e.position + toInteger($firstPosition), e.documentId = null
CREATE (e)-[:BACKS]->(survivor)
DELETE backs

// query: moveAliases
{{pair}}
CREATE (:Alias {space: $space, id: duplicate.id, name: duplicate.id})-[:MERGED_INTO]->(survivor)
WITH duplicate, survivor
MATCH (alias:Alias)-[merged:MERGED_INTO]->(duplicate)
CREATE (alias)-[:MERGED_INTO]->(survivor)
DELETE merged

// query: dropTargets
// So that the duplicate's changes pass to the survivor alone.
MATCH (:Statement {space: $space, id: $duplicateId})-[link:SUPPORTS|OPPOSES]->(target)
DELETE link
RETURN target.id AS value

// query: weighedBy
// The statements whose scores the person has a part in.
MATCH (p:Person {space: $space, id: $id})
RETURN [(p)-[:VOTED|RATED]->(s:Statement) | s.id]
  + [(p)-[:REVIEWED|RATED]->(:Evidence)-[:BACKS]->(s) | s.id]
  + [(p)-[:WROTE]->(s) | s.id] AS value

// query: disownLinks
// Erasure is rare, so it reads every link of the space, and other writes keep no index for it.
MATCH (s:Statement {space: $space})-[link:SUPPORTS|OPPOSES {authorId: $id}]->()
USING INDEX s:Statement(space, id)
WHERE s.id IS NOT NULL
REMOVE link.authorId

// query: disownDeletedLinks
MATCH (s:Deleted {space: $space})-[kept:KEPT {authorId: $id}]-()
WHERE s.id IS NOT NULL
REMOVE kept.authorId

// query: discardOpinions
// Those on deleted statements go too, and are not counted. Returns the statement of each of the others.
MATCH (:Person {space: $space, id: $id})-[opinion:VOTED|RATED|REVIEWED|KEPT]->(subject)
WHERE coalesce(opinion.type, type(opinion)) IN ['VOTED', 'RATED', 'REVIEWED']
DELETE opinion
WITH subject
WHERE NOT subject:Deleted
RETURN coalesce([(subject)-[:BACKS]->(s) | s.id][0], subject.id) AS value

// query: erasePerson
MATCH (p:Person {space: $space, id: $id})
FOREACH (s IN [(p)-[:WROTE]->(written) | written] + [(p)-[:KEPT {type: 'WROTE'}]->(deleted) | deleted] | REMOVE s.authorExpertise)
FOREACH (v IN [(p)-[:HAS_EVENT]->(event) | event] | DETACH DELETE v)
DETACH DELETE p
