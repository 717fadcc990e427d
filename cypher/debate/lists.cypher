// Pages are cut by keyset: $after is the sort key and the id of the last row seen, or null.

// fragment: lowestFirst
WHERE $after IS NULL OR key > $after.key OR (key = $after.key AND s.id > $after.id)
ORDER BY s.space, key, s.id
LIMIT toInteger($limit)

// query: reasons
// For a statement with too many to read them all.
UNWIND $rows AS id
MATCH (target:Statement {space: $space, id: id})
RETURN id, COLLECT {
  MATCH (s:Statement)-[link:SUPPORTS|OPPOSES]->(target)
  WHERE ($stance IS NULL OR type(link) = $stance) AND {{isVisible}}
  WITH s, link, s[$score] AS key
  {{highestFirst}}
  RETURN {key: key, stance: type(link), premise: link.premise, unconfirmed: link.unconfirmed, node: {{statement}}}
} AS value

// query: reasonOutlines
// Each of $rows is a target's id and a stance, or null for both. The author matters only to who sees a held statement.
{{keepPlan}}
UNWIND range(0, size($rows) - 1) AS place
WITH place, $rows[place][0] AS id, $rows[place][1] AS stance
MATCH (target:Statement {space: $space, id: id})
CALL (target, stance) {
  MATCH (s:Statement)-[link:SUPPORTS|OPPOSES]->(target)
  WHERE stance IS NULL OR type(link) = stance
  RETURN s LIMIT toInteger($limitPerSide)
}
WITH place, s LIMIT toInteger($limit)
WITH place, s, properties(s) AS p
RETURN [
  place, p.id, p.kind, CASE WHEN size(p.text) <= $longestText THEN p.text END, p.title,
  p.standing, p.strength, p.weightedScore, p.held,
  CASE WHEN p.held THEN head(COLLECT { MATCH (author:Person)-[:WROTE]->(s) RETURN author.id }) END
] AS value

// query: reasonCounts
UNWIND $rows AS id
MATCH (target:Statement {space: $space, id: id})
RETURN id, COUNT {
  (s:Statement)-[link:SUPPORTS|OPPOSES]->(target) WHERE ($stance IS NULL OR type(link) = $stance) AND {{isVisible}}
} AS value

// query: allReasons
UNWIND $rows AS id
MATCH (target:Statement {space: $space, id: id})
RETURN id, [(s:Statement)-[link:SUPPORTS|OPPOSES]->(target) WHERE {{isVisible}} | {
  stance: type(link),
  node: s {.kind, .lifecycle, .reasonRank, .evidenceStrength, .integrity, .relevance, .impact, .freshSince}
}] AS value

// fragment: isWanted
// A belief with no reasons has a standing of 50, but no verdict.
{{isVisible}}
AND ($documentId IS NULL OR s.documentId = $documentId)
AND ($imported IS NULL OR $imported = (s.documentId IS NOT NULL))
AND ($authorId IS NULL OR EXISTS { (s)<-[:WROTE]-(wanted) WHERE wanted.id = $authorId })
AND ($conceptId IS NULL OR EXISTS { (s)-[:ABOUT]->(concept) WHERE concept.id = $conceptId })
AND ($verdict IS NULL OR $verdict.from <= s[$score] < $verdict.below AND ($score <> 'standing' OR s.reasonCount > 0))

// fragment: everyBelief
MATCH (s:Belief {space: $space})
USING INDEX s:Belief(space, createdAt)

// query: beliefCount
{{everyBelief}}
WHERE s.createdAt IS NOT NULL AND {{isWanted}}
RETURN count(s) AS value

// query: newestBeliefs
{{everyBelief}}
{{newestFirst}}

// query: highestStandings
MATCH (s:Belief {space: $space})
USING INDEX s:Belief(space, standing)
WHERE s.standing <= coalesce($after.key, 101) AND {{isWanted}}
WITH s, s.standing AS key
{{highestFirst}}
RETURN key, {{statement}} AS node

// query: lowestStandings
MATCH (s:Belief {space: $space})
USING INDEX s:Belief(space, standing)
WHERE s.standing >= coalesce($after.key, -1) AND {{isWanted}}
WITH s, s.standing AS key
{{lowestFirst}}
RETURN key, {{statement}} AS node

// query: highestConclusions
MATCH (s:Belief {space: $space})
USING INDEX s:Belief(space, conclusionScore)
WHERE s.conclusionScore <= coalesce($after.key, 101) AND {{isWanted}}
WITH s, s.conclusionScore AS key
{{highestFirst}}
RETURN key, {{statement}} AS node

// query: lowestConclusions
MATCH (s:Belief {space: $space})
USING INDEX s:Belief(space, conclusionScore)
WHERE s.conclusionScore >= coalesce($after.key, -1) AND {{isWanted}}
WITH s, s.conclusionScore AS key
{{lowestFirst}}
RETURN key, {{statement}} AS node

// query: highestStrengths
MATCH (s:Belief {space: $space})
USING INDEX s:Belief(space, strength)
WHERE s.strength <= coalesce($after.key, 101) AND {{isWanted}}
WITH s, s.strength AS key
{{highestFirst}}
RETURN key, {{statement}} AS node

// query: lowestStrengths
MATCH (s:Belief {space: $space})
USING INDEX s:Belief(space, strength)
WHERE s.strength >= coalesce($after.key, -1) AND {{isWanted}}
WITH s, s.strength AS key
{{lowestFirst}}
RETURN key, {{statement}} AS node

// query: mostContestedBeliefs
{{everyBelief}}
WHERE s.createdAt IS NOT NULL AND {{isWanted}}
WITH s, CASE WHEN $score = 'standing' AND s.reasonCount = 0 THEN 100.0 ELSE abs(s[$score] - 50) END AS key
{{lowestFirst}}
RETURN key, {{statement}} AS node

// query: mostArguedBeliefs
{{everyBelief}}
WHERE s.createdAt IS NOT NULL AND {{isWanted}}
WITH s, coalesce(s.reasonCount, 0) AS key
{{highestFirst}}
RETURN key, {{statement}} AS node

// fragment: importedBeliefs
{{everyBelief}}
WHERE s.createdAt IS NOT NULL AND s.documentId IS NOT NULL AND {{isVisible}}

// query: documentPage
{{importedBeliefs}}
WITH s ORDER BY s.reasonCount DESC, s.id
WITH s.documentId AS id, max(s.createdAt.epochMillis) AS key, collect(s.id) AS beliefIds
WHERE $after IS NULL OR key < $after.key OR (key = $after.key AND id > $after.id)
RETURN key, {id: id, beliefCount: size(beliefIds), leadingIds: beliefIds[..toInteger($leading)]} AS node
ORDER BY key DESC, id
LIMIT toInteger($limit)

// query: documentCount
{{importedBeliefs}}
RETURN count(DISTINCT s.documentId) AS value
