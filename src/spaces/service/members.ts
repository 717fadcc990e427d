import { z } from 'zod';
import { authorize, forbidden, type Permission } from '../../access/permissions.js';
import { OPERATORS_ROLES, type Role, ROLES, type Viewer } from '../../access/viewer.js';
import type { RequestContext } from '../../api/request-context.js';
import { notFound, PublicError } from '../../common/errors.js';
import { type Page, type PageRequest, readPage } from '../../common/paging.js';
import { id, list, object, oneOf, validate } from '../../common/validation.js';
import { DEFAULT_SPACE } from '../../db/space.js';
import type { WriteTransaction } from '../../db/write-transaction.js';
import { deleteInvitationsOf } from '../store/invitations.js';
import {
  deleteMembership,
  hasOtherAdmin,
  type Member,
  memberList,
  renewMembership,
  saveMember,
  storedPerson,
} from '../store/members.js';

export const roleList = list(oneOf(ROLES)).pipe(z.transform((roles) => [...new Set(roles)]));
const memberInput = object({ personId: id, roles: roleList });

/**
 * A write by an admin. Their role is read again under the lock, or one who has just been removed could use a request
 * that was already under way to put themselves back.
 */
export function writeAsAdmin<Value>(
  context: RequestContext,
  permission: Permission,
  work: (tx: WriteTransaction, viewer: Viewer) => Promise<Value>,
): Promise<Value> {
  const viewer = authorize(context.viewer, permission);
  return context.write(async (tx) => {
    if (!viewer.isOperator)
      authorize({ ...viewer, roles: (await storedPerson(tx, viewer.id))?.roles ?? [] }, permission);
    return work(tx, viewer);
  });
}

export function assertMayGrant({ isTenant }: Pick<Viewer, 'isTenant'>, roles: readonly Role[]): void {
  const role = roles.find((each) => OPERATORS_ROLES.includes(each));
  if (role && isTenant)
    throw forbidden(
      `Only the service's operator can grant the role ${role}, since it uses the service's key and judge.`,
    );
}

/** Ends someone's time as an admin, if they are one. Their invitations go too, or they could come back by one. */
async function stepDown(tx: WriteTransaction, personId: string, roles: readonly Role[] = []): Promise<void> {
  if (!roles.includes('admin')) return;
  // The default space always has the operator.
  if (tx.space.id !== DEFAULT_SPACE.id && !(await hasOtherAdmin(tx, personId)))
    throw new PublicError('CONFLICT', 'A space must keep one admin. Make someone else an admin first.');
  await deleteInvitationsOf(tx, { inviterId: personId });
}

/** Takes away all by which a person could get in. Tells whether they were a member. */
export async function endMembership(tx: WriteTransaction, personId: string): Promise<boolean> {
  const person = await storedPerson(tx, personId);
  await stepDown(tx, personId, person?.roles);
  await deleteInvitationsOf(tx, { personId });
  if (person?.membershipId === undefined) return false;
  await deleteMembership(tx, personId);
  tx.publishAccessChange();
  return true;
}

/** Stores a member's roles. A token that the space's admin may hold in their name must not gain the operator's. */
export async function grant(tx: WriteTransaction, personId: string, roles: readonly Role[]): Promise<Member> {
  const member = await saveMember(tx, personId, roles, tx.now);
  const isUnsafe = member.isSignedInByTenant && roles.some((role) => OPERATORS_ROLES.includes(role));
  return isUnsafe ? renewMembership(tx, personId) : member;
}

export function setMember(context: RequestContext, unchecked: unknown): Promise<Member> {
  authorize(context.viewer, 'setSpaceMember');
  const { personId, roles } = validate(memberInput, unchecked);
  return writeAsAdmin(context, 'setSpaceMember', async (tx, viewer) => {
    const before = (await storedPerson(tx, personId))?.roles ?? [];
    assertMayGrant(
      viewer,
      roles.filter((role) => !before.includes(role)),
    );
    if (!roles.includes('admin')) await stepDown(tx, personId, before);
    const member = await grant(tx, personId, roles);
    tx.publishAccessChange();
    return member;
  });
}

/** Any member may leave. What they have written stays. */
export function removeMember(context: RequestContext, personId: string): Promise<string> {
  const remove = async (tx: WriteTransaction): Promise<string> => {
    validate(id, personId, 'personId');
    if (!(await endMembership(tx, personId))) throw notFound('member', personId);
    return personId;
  };
  return personId === context.viewer?.id
    ? context.write(remove)
    : writeAsAdmin(context, 'removeSpaceMember', remove);
}

export function listMembers({ viewer, view }: RequestContext, request: PageRequest): Promise<Page<Member>> {
  if (!authorize(viewer, 'mySpaces', 'members').isMember)
    throw forbidden('Only its members see who is in a space.');
  return readPage(request, memberList(view));
}
