import type { Role } from '../../access/viewer.js';
import type { List } from '../../common/paging.js';
import type { QueryRunner } from '../../db/database.js';
import { queriesIn } from '../../db/queries.js';
import type { PersonAccess } from '../../db/revisions.js';
import { readValue } from '../../db/rows.js';

const cypher = queriesIn('spaces', [
  'person',
  'saveMember',
  'renewMembership',
  'removeMember',
  'memberPage',
  'memberCount',
  'hasOtherAdmin',
]);

export interface Member extends PersonAccess {
  name?: string;
  membershipId: string;
  roles: Role[];
  joinedAt: Date;
  /** Set if their confined token came from an invitation in their name by the space's own admin, who may have kept it. */
  isSignedInByTenant?: true;
}

/** A person whom the space knows, member or not. */
export function storedPerson(
  runner: QueryRunner,
  personId: string,
): Promise<(PersonAccess & Partial<Member>) | undefined> {
  return readValue(runner, cypher.person, { personId });
}

/** A member keeps their membership's id, and so their confined tokens. */
export async function saveMember(
  runner: QueryRunner,
  personId: string,
  roles: readonly Role[],
  now: Date,
): Promise<Member> {
  return (await readValue(runner, cypher.saveMember, { personId, roles, now })) as Member;
}

/** Ends the member's confined tokens. */
export async function renewMembership(
  runner: QueryRunner,
  personId: string,
  isSignedInByTenant = false,
): Promise<Member> {
  const parameters = { personId, isSignedInByTenant: isSignedInByTenant || undefined };
  return (await readValue(runner, cypher.renewMembership, parameters)) as Member;
}

export async function deleteMembership(runner: QueryRunner, personId: string): Promise<void> {
  await runner.run(cypher.removeMember, { personId });
}

export async function hasOtherAdmin(runner: QueryRunner, personId: string): Promise<boolean> {
  return (await readValue(runner, cypher.hasOtherAdmin, { personId })) === true;
}

/** In the order in which they joined. */
export function memberList(runner: QueryRunner): List<Member, unknown> {
  return {
    order: 'members',
    read: (window) => runner.run(cypher.memberPage, { ...window }),
    count: () => readValue(runner, cypher.memberCount),
  };
}
