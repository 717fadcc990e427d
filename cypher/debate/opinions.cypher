// Votes, reviews and ratings: one of each kind per person and subject. A null withdraws. What an import
// writes carries its $documentId, and never replaces what the person has said themselves.

// query: saveVotes
// Returns what each has replaced, and whether its voter's expertise is yet to be worked out.
UNWIND $rows AS row
MATCH (p:Person {space: $space, id: row.personId}), (a:Statement {space: $space, id: row.subjectId})
MERGE (p)-[vote:VOTED]->(a)
WITH p, vote, row, vote.direction AS was, vote.expertise AS wasExpertise
WHERE $documentId IS NULL OR was IS NULL
SET vote = {direction: row.direction, expertise: coalesce(row.expertise, 0.0), castAt: row.castAt, documentId: $documentId}
FOREACH (withdrawn IN CASE WHEN row.direction IS NULL THEN [vote] END | DELETE withdrawn)
WITH row, was, wasExpertise, p.sharesExpertise AND row.direction IS NOT NULL AND row.expertise IS NULL AS needsSnapshot
WHERE $documentId IS NULL OR needsSnapshot
RETURN row.personId AS personId, row.subjectId AS argumentId, row.direction AS direction, was, wasExpertise,
  CASE WHEN needsSnapshot THEN row.castAt END AS snapshotAt

// query: saveReviews
UNWIND $rows AS row
MATCH (p:Person {space: $space, id: row.personId}), (e:Evidence {space: $space, id: row.subjectId})
MERGE (p)-[review:REVIEWED]->(e)
WITH review, row
WHERE $documentId IS NULL OR review.review IS NULL
SET review = {review: row.review, documentId: $documentId}
WITH review
WHERE review.review IS NULL
DELETE review

// fragment: ratedSubject
CALL (row) {
  MATCH (subject:Evidence {space: $space, id: row.subjectId}) WHERE row.figure = 'quality' RETURN subject
  UNION ALL
  MATCH (subject:Statement {space: $space, id: row.subjectId}) WHERE row.figure <> 'quality' RETURN subject
}

// query: unbindRatings
// Whoever set a figure last decides it. An earlier moderator's figure stays, as an ordinary rating.
UNWIND $rows AS row
{{ratedSubject}}
MATCH (subject)<-[rating:RATED {figure: row.figure, binding: true}]-()
REMOVE rating.binding

// query: saveRatings
UNWIND $rows AS row
{{ratedSubject}}
MATCH (p:Person {space: $space, id: row.personId})
MERGE (p)-[rating:RATED {figure: row.figure}]->(subject)
WITH rating, row
WHERE $documentId IS NULL OR rating.value IS NULL
SET rating = {figure: row.figure, value: row.value, binding: row.binding, documentId: $documentId}
WITH rating
WHERE rating.value IS NULL
DELETE rating

// query: votesBy
MATCH (p:Person {space: $space, id: $personId})
UNWIND $rows AS id
MATCH (a:Statement {space: $space, id: id})
WITH id, p, a
MATCH (p)-[vote:VOTED]->(a)
RETURN id, vote.direction AS value

// query: reviewsBy
MATCH (p:Person {space: $space, id: $personId})
UNWIND $rows AS id
MATCH (e:Evidence {space: $space, id: id})
WITH id, p, e
MATCH (p)-[review:REVIEWED]->(e)
RETURN id, review.review AS value

// query: ratingsBy
MATCH (p:Person {space: $space, id: $personId})
UNWIND $rows AS id
MATCH (a:Statement {space: $space, id: id})
RETURN id, [(p)-[rating:RATED]->(a) | [rating.figure, rating.value]] AS value

// query: qualitiesBy
MATCH (p:Person {space: $space, id: $personId})
UNWIND $rows AS id
MATCH (e:Evidence {space: $space, id: id})
WITH id, p, e
MATCH (p)-[rating:RATED]->(e)
RETURN id, rating.value AS value

// fragment: opinionsOfPerson
MATCH (p:Person {space: $space, id: $personId})
CALL (p) {
  MATCH (p)-[opinion:VOTED|RATED]->(s:Argument) RETURN opinion, s, null AS e
  UNION ALL
  MATCH (p)-[opinion:REVIEWED|RATED]->(e:Evidence)-[:BACKS]->(s:Argument) RETURN opinion, s, e
}
WITH opinion, s, e
WHERE {{isVisible}}

// query: opinionPage
{{opinionsOfPerson}}
WITH opinion, s, e, coalesce(e.id, '') + ' ' + coalesce(opinion.figure, '') AS id
WHERE $after IS NULL OR s.id > $after.key OR (s.id = $after.key AND id > $after.id)
WITH opinion, s, e, id
ORDER BY s.id, id
LIMIT toInteger($limit)
RETURN s.id AS key, opinion {id: id, argumentId: s.id, sourceTitle: e.title, .direction, .review, .figure, .value} AS node

// query: opinionCount
{{opinionsOfPerson}}
RETURN count(opinion) AS value
