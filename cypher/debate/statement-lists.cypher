// fragment: isWanted
{{isVisible}}
AND ($held IS NULL OR $held = (s.held IS NOT NULL))
AND ($heldAlong IS NULL OR $heldAlong = (coalesce(s.holdReason, '') = $alongReason))
AND ($authorId IS NULL OR EXISTS { (s)<-[:WROTE]-(writer) WHERE writer.id = $authorId })

// fragment: all
MATCH (s:Statement {space: $space})
USING INDEX s:Statement(space, createdAt)

// fragment: held
MATCH (s:Statement {space: $space, held: true})
USING INDEX s:Statement(space, held)

// fragment: byAuthor
MATCH (:Person {space: $space, id: $authorId})-[:WROTE]->(s:Statement)

// fragment: within
UNWIND $ids AS id
MATCH (s:Statement {space: $space, id: id})

// fragment: page
WHERE {{isWanted}}
WITH s, s.createdAt.epochMillis AS key
{{highestFirst}}
RETURN key, {{statement}} AS node

// fragment: count
WHERE {{isWanted}}
RETURN count(s) AS value

// query: allPage
{{all}}
{{newestFirst}}

// query: allCount
{{all}}
WHERE s.createdAt IS NOT NULL
WITH s {{count}}

// query: heldPage
{{held}} {{page}}

// query: heldCount
{{held}} {{count}}

// query: byAuthorPage
{{byAuthor}} {{page}}

// query: byAuthorCount
{{byAuthor}} {{count}}

// query: withinPage
{{within}} {{page}}

// query: withinCount
{{within}} {{count}}
