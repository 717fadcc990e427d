// Whatever an import writes carries its documentId, so that the next import replaces that and nothing else.

// query: importedStatements
MATCH (s:Statement {space: $space, documentId: $documentId})
USING INDEX s:Statement(space, documentId)
RETURN s {
  .id, .kind, .sourceKey, .sourceText, .inputDigest, .importedFields,
  hasOthersContributions:
    EXISTS { (s)-[link:SUPPORTS|OPPOSES]-() WHERE link.documentId IS NULL OR link.documentId <> $documentId }
    OR EXISTS { (s)<-[:BACKS]-(e) WHERE e.documentId IS NULL }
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
RETURN e.id AS id
