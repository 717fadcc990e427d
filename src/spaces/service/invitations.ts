import { createHash, randomBytes, randomUUID } from 'node:crypto';
import { authorize } from '../../access/permissions.js';
import type { Tokens } from '../../access/tokens.js';
import type { Bearer } from '../../access/viewer.js';
import type { RequestContext } from '../../api/request-context.js';
import { badInput, notFound, PublicError } from '../../common/errors.js';
import { limitExceeded, LIMITS } from '../../common/limits.js';
import { DAY_MS } from '../../common/time.js';
import { id, label, numberFrom, object, optional, validate } from '../../common/validation.js';
import type { Runtimes } from '../../db/runtimes.js';
import { DEFAULT_SPACE, NoSuchSpace } from '../../db/space.js';
import type { WriteTransaction } from '../../db/write-transaction.js';
import { saveActors, saveMentioned } from '../../people/store/people.js';
import * as stored from '../store/invitations.js';
import { type Member, renewMembership, storedPerson } from '../store/members.js';
import { tokenFor, viewerIn } from './access.js';
import { assertMayGrant, grant, roleList, writeAsAdmin } from './members.js';

const CODE_BYTES = 24;
/** Its membership decides whether it counts, so it need not be short. */
const CONFINED_TOKEN_MS = 365 * DAY_MS;

const invitationInput = object({
  roles: roleList,
  days: numberFrom(1, 365),
  uses: numberFrom(1, 10_000),
  personId: optional(id),
});

interface Admitted {
  spaceId: string;
  personId: string;
  token?: string;
}

/** A code has too many bits to be guessed, so a fast hash is enough. */
function hashOf(code: string): string {
  return createHash('sha256').update(code.trim()).digest('hex');
}

function noSuchInvitation(): PublicError {
  return new PublicError(
    'NOT_FOUND',
    'This invitation is wrong, used up, revoked or expired. Ask for a new one.',
  );
}

/** Whoever is signed in as a person gets their roles, so the inviter must be someone who could grant those. */
async function assertMaySignInAs(tx: WriteTransaction, personId: string, isTenant?: boolean): Promise<void> {
  const person = await storedPerson(tx, personId);
  if (person?.hasOwnToken)
    throw new PublicError(
      'CONFLICT',
      `${JSON.stringify(personId)} has a token of their own, so no invitation can sign in as them.`,
    );
  assertMayGrant({ isTenant }, person?.roles ?? []);
}

export function createInvitation(
  context: RequestContext,
  tokens: Tokens,
  unchecked: unknown,
): Promise<stored.Invitation & { code: string }> {
  const viewer = authorize(context.viewer, 'createSpaceInvitation');
  const { roles, days, uses, personId } = validate(invitationInput, unchecked);
  assertMayGrant(viewer, roles);
  if (personId !== undefined && uses !== 1)
    throw badInput('uses', 'must be 1 in an invitation for one person');
  if (personId !== undefined && !tokens.canSign)
    throw badInput(
      'personId',
      'cannot be given under single sign-on, where tokens come from the identity provider',
    );
  const code = randomBytes(CODE_BYTES).toString('base64url');
  const invitation = { id: randomUUID(), codeHash: hashOf(code), roles, usesLeft: uses, personId };
  return writeAsAdmin(context, 'createSpaceInvitation', async (tx) => {
    if (personId !== undefined) await assertMaySignInAs(tx, personId, viewer.isTenant);
    if ((await stored.openInvitations(tx, tx.now)).length >= LIMITS.openInvitations)
      throw limitExceeded('openInvitations', 'With this one, the number of open invitations');
    const expiresAt = new Date(tx.now.getTime() + days * DAY_MS);
    await stored.saveInvitation(tx, {
      ...invitation,
      expiresAt,
      inviterId: viewer.isOperator ? undefined : viewer.id,
    });
    return { ...invitation, expiresAt, code };
  });
}

export function revokeInvitation(context: RequestContext, invitationId: string): Promise<string> {
  return writeAsAdmin(context, 'revokeSpaceInvitation', async (tx) => {
    if (!(await stored.deleteInvitation(tx, validate(id, invitationId, 'id'))))
      throw notFound('invitation', invitationId);
    return invitationId;
  });
}

export function listInvitations({ viewer, view }: RequestContext): Promise<stored.Invitation[]> {
  authorize(viewer, 'invitations');
  return stored.openInvitations(view, view.now);
}

interface Offer {
  spaceId: string;
  spaceName: string;
  roles: string[];
  personName?: string;
}

/** It tells the holder of a code nothing that accepting it would not. */
export async function readOffer(runtimes: Runtimes, code: string, now: Date): Promise<Offer | undefined> {
  const codeHash = hashOf(code);
  const space = await stored.spaceOfInvitation(runtimes.database.onWriter, codeHash);
  if (!space) return undefined;
  const runner = runtimes.of(space).database.onWriter;
  const invitation = await stored.openInvitation(runner, codeHash, now);
  if (!invitation) return undefined;
  const { roles, personId } = invitation;
  const personName = personId && ((await storedPerson(runner, personId))?.name ?? personId);
  return { spaceId: space.id, spaceName: space.name, roles, personName };
}

interface Acceptance {
  codeHash: string;
  token?: Bearer;
  name?: string;
  canSign: boolean;
}

/** Makes the holder of a code a member. A refusal rolls the write back, so that no use is lost. */
async function join(
  tx: WriteTransaction,
  { codeHash, token, name, canSign }: Acceptance,
): Promise<{ member: Member; needsToken: boolean }> {
  const invitation = await stored.useInvitation(tx, codeHash);
  if (!invitation) throw noSuchInvitation();
  const { personId: namedId, inviterId } = invitation;
  const viewer = viewerIn(tx.space.id, token, token && (await storedPerson(tx, token.id)));
  // An invitation in someone's name gives a token, unless they have one of their own.
  const caller = namedId === undefined || (namedId === viewer?.id && !viewer.confinedTo) ? viewer : undefined;
  if (!caller && !canSign) authorize(undefined, 'acceptInvitation');
  const signsIn = !caller && namedId !== undefined;
  const isTenant = inviterId !== undefined && tx.space.id !== DEFAULT_SPACE.id;
  if (signsIn) {
    await assertMaySignInAs(tx, namedId, isTenant).catch((error: unknown) => {
      throw error instanceof PublicError && error.code !== 'UNAVAILABLE' ? noSuchInvitation() : error;
    });
  }
  const personId = caller?.id ?? namedId ?? randomUUID();
  await (caller
    ? saveActors(tx, { ...caller, name: caller.name ?? name })
    : saveMentioned(tx, [{ id: personId, name }]));
  const roles = new Set([...((await storedPerson(tx, personId))?.roles ?? []), ...invitation.roles]);
  const granted = await grant(tx, personId, [...roles]);
  // Their earlier token ends. It may be lost or stolen, and if the inviter has kept this one, they will notice.
  const member = signsIn ? await renewMembership(tx, personId, isTenant) : granted;
  tx.publishAccessChange();
  return { member, needsToken: !caller };
}

export async function acceptInvitation(
  { runtimes, tokens }: { runtimes: Runtimes; tokens: Tokens },
  token: Bearer | undefined,
  request: { code: string; name?: string | null },
): Promise<Admitted> {
  const [codeHash, name] = [hashOf(request.code), validate(optional(label), request.name, 'name')];
  const space = await stored.spaceOfInvitation(runtimes.database.onWriter, codeHash);
  if (!space) throw noSuchInvitation();
  const acceptance = { codeHash, token: tokenFor(space.id, token), name, canSign: tokens.canSign };
  const { member, needsToken } = await runtimes
    .of(space)
    .queue.write((tx) => join(tx, acceptance))
    .catch((error: unknown) =>
      Promise.reject(error instanceof NoSuchSpace ? noSuchInvitation() : (error as Error)),
    );
  const confinedTo = { spaceId: space.id, membershipId: member.membershipId };
  return {
    spaceId: space.id,
    personId: member.id,
    token: needsToken
      ? await tokens.sign({ id: member.id, name: member.name, roles: [], confinedTo }, CONFINED_TOKEN_MS)
      : undefined,
  };
}
