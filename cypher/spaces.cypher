// A member is a (:Person) with a membershipId, so that erasing the person ends the membership too.

// fragment: space
space {.id, .uid, .name, .private}

// fragment: member
p {.id, name: p.displayName, .roles, .joinedAt, .membershipId, .hasOwnToken, .isSignedInByTenant}

// fragment: members
MATCH (p:Person {space: $space})
USING INDEX p:Person(space, joinedAt)
WHERE p.joinedAt IS NOT NULL

// query: createSpace
// Returns nothing if the id is taken.
MERGE (space:Space {id: $space})
ON CREATE SET space.uid = $uid, space.name = $name, space.private = $private, space.revision = 0
WITH space
WHERE space.uid = $uid
RETURN {{space}} AS value

// query: currentSpace
MATCH (space:Space {id: $space})
RETURN {{space}} AS value

// query: updateSpace
MATCH (space:Space {id: $space})
SET space.name = coalesce($name, space.name), space.private = coalesce($private, space.private)
RETURN {{space}} AS value

// query across spaces: allSpaces
MATCH (space:Space)
WHERE space.deleting IS NULL
RETURN {{space}} AS value
ORDER BY space.id

// query across spaces: spacesOf
MATCH (p:Person {id: $personId})
USING INDEX p:Person(id)
WHERE p.membershipId IS NOT NULL
MATCH (space:Space {id: p.space})
WHERE space.deleting IS NULL
RETURN {{space}} AS space, {{member}} AS person
ORDER BY space.id

// query: person
MATCH (p:Person {space: $space, id: $personId})
RETURN {{member}} AS value

// query: saveMember
MERGE (p:Person {space: $space, id: $personId})
ON CREATE SET p.name = $personId
SET p.roles = $roles, p.membershipId = coalesce(p.membershipId, randomUUID()), p.joinedAt = coalesce(p.joinedAt, $now)
RETURN {{member}} AS value

// query: renewMembership
MATCH (p:Person {space: $space, id: $personId})
SET p.membershipId = randomUUID(), p.isSignedInByTenant = $isSignedInByTenant
RETURN {{member}} AS value

// query: removeMember
MATCH (p:Person {space: $space, id: $personId})
REMOVE p.roles, p.membershipId, p.joinedAt, p.isSignedInByTenant

// query: memberPage
{{members}}
WITH p, p.joinedAt.epochMillis AS key
WHERE $after IS NULL OR key > $after.key OR (key = $after.key AND p.id > $after.id)
RETURN key, {{member}} AS node
ORDER BY key, p.id
LIMIT toInteger($limit)

// query: memberCount
{{members}}
RETURN count(p) AS value

// query: hasOtherAdmin
RETURN EXISTS { {{members}} AND p.id <> $personId AND 'admin' IN p.roles } AS value

// fragment: invitations
MATCH (invitation:Invitation {space: $space})
WHERE invitation.id IS NOT NULL

// query: createInvitation
CREATE (invitation:Invitation {space: $space, name: 'invitation'})
SET invitation += $properties
WITH 1 AS created
{{invitations}} AND invitation.expiresAt <= $now
DELETE invitation

// query: openInvitations
{{invitations}} AND invitation.expiresAt > $now
RETURN properties(invitation) AS value
ORDER BY invitation.expiresAt, invitation.id

// query across spaces: spaceOfInvitation
MATCH (invitation:Invitation {codeHash: $codeHash})
MATCH (space:Space {id: invitation.space})
WHERE space.deleting IS NULL
RETURN {{space}} AS value

// query: invitationByCode
MATCH (invitation:Invitation {space: $space, codeHash: $codeHash})
WHERE invitation.expiresAt > $now
RETURN properties(invitation) AS value

// query: useInvitation
// Returns it as it was, if it is open. Its last use deletes it.
MATCH (invitation:Invitation {space: $space, codeHash: $codeHash})
WHERE invitation.expiresAt > $now
WITH invitation, properties(invitation) AS value
SET invitation.usesLeft = invitation.usesLeft - 1
FOREACH (spent IN CASE WHEN invitation.usesLeft <= 0 THEN [invitation] END | DELETE spent)
RETURN value

// query: deleteInvitation
MATCH (invitation:Invitation {space: $space, id: $id})
DELETE invitation
RETURN count(*) AS value

// query: deleteInvitationsOf
{{invitations}} AND (invitation.inviterId = $inviterId OR invitation.personId = $personId)
DELETE invitation

// query: markDeleted
MATCH (space:Space {id: $space})
SET space.deleting = true

// query across spaces: spacesBeingDeleted
MATCH (space:Space)
WHERE space.deleting AND ($id IS NULL OR space.id = $id)
RETURN {{space}} AS value

// query: lockDeleted
MATCH (space:Space {id: $space, uid: $uid})
SET space.revision = space.revision + 1
RETURN true AS value

// query: deleteSome
// Each label is reached by one of its indexes, and people and concepts last, once few relationships are left on them.
CALL () {
  MATCH (s:Statement {space: $space})<-[:SCORE_OF]-(n) WHERE s.id IS NOT NULL RETURN n
  UNION ALL MATCH (d:Deletion {space: $space})<-[:PART_OF]-(n) WHERE d.sequence IS NOT NULL RETURN n
  UNION ALL MATCH (n:Deletion {space: $space}) WHERE n.sequence IS NOT NULL RETURN n
  UNION ALL MATCH (n:Decision {space: $space}) WHERE n.id IS NOT NULL RETURN n
  UNION ALL MATCH (n:Question {space: $space}) WHERE n.id IS NOT NULL RETURN n
  UNION ALL MATCH (n:Invitation {space: $space}) WHERE n.id IS NOT NULL RETURN n
  UNION ALL MATCH (n:Change {space: $space}) WHERE n.sequence IS NOT NULL RETURN n
  UNION ALL MATCH (n:Evidence {space: $space}) WHERE n.id IS NOT NULL RETURN n
  UNION ALL MATCH (n:Alias {space: $space}) WHERE n.id IS NOT NULL RETURN n
  UNION ALL MATCH (n:Statement {space: $space}) WHERE n.id IS NOT NULL RETURN n
  UNION ALL MATCH (n:Verification {space: $space}) WHERE n.id IS NOT NULL RETURN n
  UNION ALL MATCH (n:Receipt {space: $space}) WHERE n.hash IS NOT NULL RETURN n
  UNION ALL MATCH (n:ReceiptKey {space: $space}) WHERE n.id IS NOT NULL RETURN n
  UNION ALL MATCH (n:Judgement {space: $space}) WHERE n.id IS NOT NULL RETURN n
  UNION ALL MATCH (n:Embedding {space: $space}) WHERE n.id IS NOT NULL RETURN n
  UNION ALL MATCH (n:Revision {space: $space}) WHERE n.number IS NOT NULL RETURN n
  UNION ALL MATCH (n:Bundle {space: $space}) WHERE n.name IS NOT NULL RETURN n
  UNION ALL MATCH (n:Concept {space: $space}) WHERE n.id IS NOT NULL RETURN n
  UNION ALL MATCH (n:Person {space: $space}) WHERE n.id IS NOT NULL RETURN n
  UNION ALL MATCH (n:EmbeddingProgress {space: $space}) RETURN n
}
WITH n
LIMIT toInteger($limit)
WITH collect(n) AS nodes
FOREACH (n IN nodes | DETACH DELETE n)
RETURN size(nodes) AS value

// query: deleteSpace
MATCH (space:Space {id: $space})
DELETE space
