// query: peopleById
UNWIND $rows AS id
MATCH (p:Person {space: $space, id: id})
RETURN id, {id: id, name: p.displayName} AS value

// query: savePeople
// `name` is the caption in Browser, so it falls back on the id.
UNWIND $rows AS row
MERGE (p:Person {space: $space, id: row.id})
ON CREATE SET p.name = row.id
FOREACH (first IN CASE WHEN row.hasOwnToken AND p.hasOwnToken IS NULL THEN [p] END | SET first.hasOwnToken = true)
WITH p, row
WHERE row.name <> coalesce(p.displayName, '') AND ($rename OR p.displayName IS NULL)
SET p.name = row.name, p.displayName = row.name

// query: sharing
UNWIND $rows AS id
MATCH (p:Person {space: $space, id: id})
WHERE p.sharesExpertise
RETURN id, true AS value

// query: setSharing
MATCH (p:Person {space: $space, id: $personId})
SET p.sharesExpertise = $share

// query: allPeople
MATCH (p:Person {space: $space})
USING INDEX p:Person(space, id)
WHERE p.id IS NOT NULL
RETURN {id: p.id, name: p.displayName} AS value
