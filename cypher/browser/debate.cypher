// A debate
// Put the id of any belief in place of 'car-free'.
WITH 'default' AS space
MATCH (:Belief {space: space, id: 'car-free'})<-[:SUPPORTS|OPPOSES*0..]-(statement)
WITH DISTINCT statement
LIMIT 300
OPTIONAL MATCH (statement)<-[link:SUPPORTS|OPPOSES]-()
RETURN statement, link, startNode(link) AS reason
