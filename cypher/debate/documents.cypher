// Whatever an import writes carries its documentId, so that the next import replaces that and nothing else.

// query: importedStatements
MATCH (s:Statement {space: $space, documentId: $documentId})
USING INDEX s:Statement(space, documentId)
RETURN s {
  .id, .kind, .sourceKey, .sourceText, .inputDigest, .importedFields, .contributed,
  authorId: [(author:Person)-[:WROTE]->(s) | author.id][0],
  hasOthersContributions:
    EXISTS { (s)-[link:SUPPORTS|OPPOSES]-() WHERE link.documentId IS NULL OR link.documentId <> $documentId }
    OR EXISTS { (s)<-[:BACKS]-(e) WHERE e.documentId IS NULL }
    OR EXISTS { (s)-[answers:ANSWERS]->() WHERE answers.documentId IS NULL } OR EXISTS { (s)<-[:CHOSE]-() }
    OR EXISTS { (s)<-[:MERGED_INTO]-() } OR s.held IS NOT NULL
} AS value

// query: clearImportedOpinions
// Returns the evidence that the document gave these statements.
UNWIND $rows AS id
MATCH (s:Statement {space: $space, id: id})
WITH s, [(s)<-[:BACKS]-(e:Evidence {documentId: $documentId}) | e] AS evidence
CALL (s, evidence) {
  UNWIND evidence + s AS subject
  MATCH (subject)<-[said:WROTE|ADDED|VOTED|RATED|REVIEWED]-()
  WHERE said.documentId = $documentId OR type(said) IN ['WROTE', 'ADDED']
  DELETE said
}
UNWIND evidence AS e
RETURN e.id AS id, s.id AS argumentId

// query: receptions
// What people other than $personId have said of each statement, apart from what its document says for them.
UNWIND $rows AS id
MATCH (s:Statement {space: $space, id: id})
RETURN id, {
  text: s.text,
  isAnswered:
    EXISTS { (s)<-[said:VOTED|RATED]-(p) WHERE said.documentId IS NULL AND p.id <> $personId }
    OR EXISTS { (s)<-[:BACKS]-(e)<-[said:ADDED|REVIEWED|RATED]-(p) WHERE p.id <> $personId
      AND CASE type(said) WHEN 'ADDED' THEN e.documentId ELSE said.documentId END IS NULL }
    OR EXISTS { (s)<-[link:SUPPORTS|OPPOSES]-() WHERE coalesce(link.documentId, '') <> $documentId
      AND coalesce(link.authorId, '') <> $personId },
  hasVotedReasons:
    EXISTS { (s)<-[:SUPPORTS|OPPOSES]-()<-[said:VOTED]-(p) WHERE said.documentId IS NULL AND p.id <> $personId }
} AS value
