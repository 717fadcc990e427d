// All that a concept rests on
// Put the id of any concept in place of 'causal-inference'.
WITH 'default' AS space
MATCH (:Concept {space: space, id: 'causal-inference'})<-[:PREREQUISITE_OF*0..]-(concept)
WITH DISTINCT concept
LIMIT 300
OPTIONAL MATCH (concept)<-[link:PREREQUISITE_OF]-()
RETURN concept, link, startNode(link) AS prerequisite
