// fragment: decision
// The relationship follows a merge and goes with a delete. The property tells an option that has gone from none.
d {
  .id, .rationale, .at, .margin,
  questionId: q.id,
  byId: [(decider:Person)-[:RECORDED]->(d) | decider.id][0],
  chosenId: coalesce([(d)-[:CHOSE]->(chosen) | chosen.id][0], d.chosenId),
  chosenIsGone: CASE WHEN d.chosenId IS NOT NULL AND NOT EXISTS { (d)-[:CHOSE]->() } THEN true END
}

// fragment: latestDecisions
MATCH (d:Decision)-[:DECIDES]->(q)
WITH d, q
ORDER BY d.at DESC, d.sequence DESC

// fragment: question
q {
  .id, .text, .createdAt, .documentId, .inputDigest, .contributed,
  authorId: [(asker:Person)-[:ASKED]->(q) | asker.id][0],
  options: COLLECT {
    MATCH (s:Belief)-[answers:ANSWERS]->(q)
    WHERE {{isVisible}}
    RETURN s {
      .id, .standing, .held,
      documentId: answers.documentId,
      hasVotes: EXISTS {
        (s)<-[:SUPPORTS|OPPOSES]-(reason:Argument) WHERE reason.held IS NULL AND reason.upVotes + reason.downVotes > 0
      }
    }
    ORDER BY s.standing DESC, s.id
  },
  latest: COLLECT { {{latestDecisions}} LIMIT 1 RETURN {{decision}} }[0],
  isDecidedByOthers: EXISTS {
    (q)<-[:DECIDES]-(made) WHERE NOT EXISTS { (made)<-[:RECORDED]-(maker) WHERE maker.id = $visibility.personId }
  }
}

// query: questionsById
UNWIND $rows AS id
MATCH (q:Question {space: $space, id: id})
RETURN id, {{question}} AS value

// query: questionsOfBeliefs
UNWIND $rows AS id
MATCH (belief:Statement {space: $space, id: id})
RETURN id, COLLECT { MATCH (belief)-[:ANSWERS]->(q) RETURN q.id ORDER BY q.createdAt DESC, q.id } AS value

// query: questionsOfDocument
MATCH (q:Question {space: $space, documentId: $documentId})
RETURN {{question}} AS value
ORDER BY value.id

// fragment: wantedQuestions
MATCH (q:Question {space: $space})
USING INDEX q:Question(space, createdAt)
WHERE q.createdAt <= datetime({epochMillis: toInteger(coalesce($after.key, 1e15))})
  AND ($after IS NULL OR q.createdAt.epochMillis < $after.key OR q.id > $after.id)
  AND ($isDecided IS NULL OR $isDecided = EXISTS { (q)<-[:DECIDES]-() })

// query: questionPage
{{wantedQuestions}}
WITH q
ORDER BY q.space DESC, q.createdAt DESC, q.id
LIMIT toInteger($limit)
RETURN q.createdAt.epochMillis AS key, {{question}} AS node

// query: questionCount
{{wantedQuestions}}
RETURN count(q) AS value

// query: decisionsOfQuestions
UNWIND $rows AS id
MATCH (q:Question {space: $space, id: id})
RETURN id, COLLECT { {{latestDecisions}} LIMIT toInteger($first) RETURN {{decision}} } AS value

// query: decisionsById
UNWIND $rows AS id
MATCH (d:Decision {space: $space, id: id})-[:DECIDES]->(q)
RETURN id, {{decision}} AS value

// query: reportsById
UNWIND $rows AS id
MATCH (d:Decision {space: $space, id: id})
RETURN id, d {content: d.report, .quotedIds, .sealedIds} AS value

// query: saveQuestions
UNWIND $rows AS row
MERGE (q:Question {space: $space, id: row.id})
ON CREATE SET q.createdAt = row.createdAt
SET q += row.properties
WITH q, row
WHERE row.setsAuthor
FOREACH (asked IN [(q)<-[earlier:ASKED]-() | earlier] | DELETE asked)
WITH q, row
MATCH (p:Person {space: $space, id: row.authorId})
CREATE (p)-[:ASKED]->(q)

// query: addOptions
UNWIND $rows AS row
MATCH (s:Statement {space: $space, id: row.beliefId}), (q:Question {space: $space, id: row.questionId})
MERGE (s)-[answers:ANSWERS]->(q)
ON CREATE SET answers.documentId = row.documentId

// query: removeOptions
UNWIND $rows AS row
MATCH (:Statement {space: $space, id: row.beliefId})-[answers:ANSWERS]->(q)
WHERE q.id = row.questionId
DELETE answers

// query: deleteQuestions
UNWIND $rows AS id
MATCH (q:Question {space: $space, id: id})
FOREACH (d IN [(decision)-[:DECIDES]->(q) | decision] | DETACH DELETE d)
DETACH DELETE q

// query: createDecisions
UNWIND $rows AS row
MATCH (q:Question {space: $space, id: row.questionId})
CREATE (d:Decision {space: $space})-[:DECIDES]->(q)
SET d += row.properties
WITH d, row
CALL (d, row) {
  MATCH (p:Person {space: $space, id: row.byId})
  CREATE (p)-[:RECORDED]->(d)
}
CALL (d, row) {
  MATCH (s:Statement {space: $space, id: row.optionId})
  CREATE (d)-[:CHOSE]->(s)
}

// fragment: reportsOfHeld
// The ids by which a report may quote a held statement: its own, and those of the statements merged into it.
UNWIND $rows AS id
MATCH (s:Statement {space: $space, id: id})
WHERE s.held
UNWIND [(alias:Alias)-[:MERGED_INTO]->(s) | alias.id] + id AS heldId
WITH collect(heldId) AS heldIds
WHERE size(heldIds) > 0
MATCH (d:Decision {space: $space})
WHERE d.id IS NOT NULL AND any(quotedId IN d.quotedIds WHERE quotedId IN heldIds)

// query: sealReports
// What was held when it went stays out of every stored report.
{{reportsOfHeld}}
SET d.sealedIds = [quotedId IN d.quotedIds WHERE quotedId IN heldIds OR quotedId IN d.sealedIds]

// query: unsealReports
// What comes back is hidden by its hold again, and for just as long.
{{reportsOfHeld}}
SET d.sealedIds = [sealedId IN d.sealedIds WHERE NOT sealedId IN heldIds]
