// query: scorePages
UNWIND $rows AS id
MATCH (b:Statement {space: $space, id: id})
RETURN id, COLLECT {
  MATCH (entry:ScoreChange)-[:SCORE_OF]->(b)
  WHERE $after IS NULL OR entry.sequence < $after.key
  WITH entry
  ORDER BY entry.sequence DESC
  LIMIT toInteger($limit)
  RETURN {key: entry.sequence, node: entry {.*, id: ''}}
} AS value

// query: scoreCounts
UNWIND $rows AS id
MATCH (b:Statement {space: $space, id: id})
RETURN id, COUNT { (b)<-[:SCORE_OF]-() } AS value

// fragment: isShown
// An import's entry names no statement, so a hold hides it only if nothing else of that import is left to see.
($visibility.includeHeld OR change.sealed IS NULL AND CASE change.kind
  WHEN 'IMPORTED' THEN EXISTS { (change)-[:CONCERNS]->(s) WHERE {{isVisible}} }
  ELSE NOT EXISTS { (change)-[:CONCERNS]->(s) WHERE NOT {{isVisible}} }
END)
AND ($since IS NULL OR change.at >= $since)
AND ($actorId IS NULL OR EXISTS { (change)<-[:MADE]-(maker) WHERE maker.id = $actorId })

// fragment: all
MATCH (change:Change {space: $space})
USING INDEX change:Change(space, sequence)

// fragment: recent
MATCH (change:Change {space: $space})
USING INDEX change:Change(space, at)
WHERE change.at >= $since
WITH change

// fragment: byActor
MATCH (:Person {space: $space, id: $actorId})-[:MADE]->(change)

// fragment: within
UNWIND $ids AS id
MATCH (change:Change)-[:CONCERNS]->(:Statement {space: $space, id: id})
WITH DISTINCT change

// fragment: page
WHERE change.sequence < coalesce($after.key, 1e18) AND {{isShown}}
WITH change
ORDER BY change.space DESC, change.sequence DESC
LIMIT toInteger($limit)
RETURN change.sequence AS key, change {.*, id: '', actorId: [(actor)-[:MADE]->(change) | actor.id][0]} AS node

// fragment: count
WHERE change.sequence IS NOT NULL AND {{isShown}}
RETURN count(change) AS value

// query: allPage
{{all}} {{page}}

// query: allCount
{{all}} {{count}}

// query: recentPage
{{recent}} {{page}}

// query: recentCount
{{recent}} {{count}}

// query: byActorPage
{{byActor}} {{page}}

// query: byActorCount
{{byActor}} {{count}}

// query: withinPage
{{within}} {{page}}

// query: withinCount
{{within}} {{count}}
