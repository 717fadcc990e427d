import type { Role } from '../../access/viewer.js';
import type { QueryRunner } from '../../db/database.js';
import { queriesIn } from '../../db/queries.js';
import { readValue, readValues } from '../../db/rows.js';
import type { WriteTransaction } from '../../db/write-transaction.js';
import type { SpaceRecord } from './spaces.js';

const cypher = queriesIn('spaces', [
  'createInvitation',
  'openInvitations',
  'spaceOfInvitation',
  'invitationByCode',
  'useInvitation',
  'deleteInvitation',
  'deleteInvitationsOf',
]);

export interface Invitation {
  id: string;
  codeHash: string;
  roles: Role[];
  expiresAt: Date;
  usesLeft: number;
  /** Whom it signs its holder in as. */
  personId?: string;
  /** Who made it, unless the operator did. */
  inviterId?: string;
}

/** Also deletes those that have expired. */
export async function saveInvitation(tx: WriteTransaction, invitation: Invitation): Promise<void> {
  await tx.run(cypher.createInvitation, {
    properties: { ...invitation, usesLeft: BigInt(invitation.usesLeft) },
    now: tx.now,
  });
}

export function openInvitations(runner: QueryRunner, now: Date): Promise<Invitation[]> {
  return readValues(runner, cypher.openInvitations, { now });
}

export function spaceOfInvitation(runner: QueryRunner, codeHash: string): Promise<SpaceRecord | undefined> {
  return readValue(runner, cypher.spaceOfInvitation, { codeHash });
}

export function openInvitation(
  runner: QueryRunner,
  codeHash: string,
  now: Date,
): Promise<Invitation | undefined> {
  return readValue(runner, cypher.invitationByCode, { codeHash, now });
}

/** Takes one of its uses. Undefined if it is not open. */
export function useInvitation(tx: WriteTransaction, codeHash: string): Promise<Invitation | undefined> {
  return readValue(tx, cypher.useInvitation, { codeHash, now: tx.now });
}

/** Tells whether there was one. */
export async function deleteInvitation(tx: WriteTransaction, id: string): Promise<boolean> {
  return (await readValue(tx, cypher.deleteInvitation, { id })) === 1;
}

/** Deletes those that one person made, and those that would sign their holder in as one. */
export async function deleteInvitationsOf(
  tx: WriteTransaction,
  { inviterId, personId }: Pick<Invitation, 'inviterId' | 'personId'>,
): Promise<void> {
  await tx.run(cypher.deleteInvitationsOf, { inviterId, personId });
}
