// fragment: isWanted
{{isVisible}}
AND ($held IS NULL OR $held = (s.held IS NOT NULL))
AND ($authorId IS NULL OR EXISTS { (s)<-[:WROTE]-(writer) WHERE writer.id = $authorId })

// fragment: held
MATCH (s:Statement {held: true})

// fragment: byAuthor
MATCH (:Person {id: $authorId})-[:WROTE]->(s:Statement)

// fragment: within
UNWIND $ids AS id
MATCH (s:Statement {id: id})

// fragment: page
WHERE {{isWanted}}
WITH s, s.createdAt.epochMillis AS key
{{highestFirst}}
RETURN key, {{statement}} AS node

// fragment: count
WHERE {{isWanted}}
RETURN count(s) AS value

// query: allPage
MATCH (s:Statement)
{{newestFirst}}

// query: allCount
MATCH (s:Statement) {{count}}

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
