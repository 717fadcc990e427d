// query: peopleById
UNWIND $rows AS id
MATCH (p:Person {id: id})
RETURN id, {id: id, name: p.displayName} AS value

// query: savePeople
// `name` is the caption in Browser, so it falls back on the id.
UNWIND $rows AS row
MERGE (p:Person {id: row.id})
ON CREATE SET p.name = row.id
WITH p, row
WHERE row.name <> coalesce(p.displayName, '') AND ($rename OR p.displayName IS NULL)
SET p.name = row.name, p.displayName = row.name

// query: sharing
UNWIND $rows AS id
MATCH (p:Person {id: id})
WHERE p.sharesExpertise
RETURN id, true AS value

// query: setSharing
MATCH (p:Person {id: $personId})
SET p.sharesExpertise = $share
