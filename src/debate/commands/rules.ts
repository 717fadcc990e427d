// What a contributor may do. They may change their own work until another person has built on it, and judge only that
// of others. A moderator may change anyone's.

import { forbidden, may } from '../../access/permissions.js';
import type { Viewer } from '../../access/viewer.js';
import { compareText } from '../../common/collections.js';
import { PublicError } from '../../common/errors.js';
import { limitExceeded, LIMITS } from '../../common/limits.js';
import { isoDay } from '../../common/time.js';
import type { QuestionChange } from '../events.js';
import { gistOf } from '../model/wording.js';
import type { StoredEvidence, StoredLink, StoredQuestion, StoredStatement } from '../nodes.js';
import type { DebateReader } from '../reader.js';
import { isDead } from '../scoring/lifecycle.js';

async function assertOwn(
  viewer: Viewer,
  subject: 'statement' | 'link' | 'evidence',
  works: readonly { authorId?: string }[],
  hasOthersContributions: () => Promise<boolean>,
): Promise<void> {
  if (may(viewer, 'moderate')) return;
  if (works.some(({ authorId }) => authorId !== viewer.id))
    throw forbidden(`Only a moderator may change or remove another person's ${subject}.`);
  if (await hasOthersContributions())
    throw forbidden(
      `Another person has built on this ${subject}, by a reply, link, vote, review or decision, or it is held, so only a moderator may change it.`,
    );
}

export function assertOwnStatements(
  reader: DebateReader,
  viewer: Viewer,
  statements: StoredStatement[],
): Promise<void> {
  return assertOwn(viewer, 'statement', statements, () => reader.hasOthersContributions(statements));
}

/** Nobody replies to a link as such. That of one's own statement is part of what others have replied to. */
export function assertOwnLink(
  reader: DebateReader,
  viewer: Viewer,
  link: StoredLink,
  from: StoredStatement,
): Promise<void> {
  return assertOwn(
    viewer,
    'link',
    [link],
    async () => from.authorId === viewer.id && reader.hasOthersContributions([from]),
  );
}

export function assertOwnEvidence(
  reader: DebateReader,
  viewer: Viewer,
  evidence: StoredEvidence,
): Promise<void> {
  return assertOwn(viewer, 'evidence', [evidence], () => reader.isReviewedByOthers(evidence));
}

export async function mayEdit(
  reader: DebateReader,
  viewer: Viewer | undefined,
  statement: StoredStatement,
): Promise<boolean> {
  if (may(viewer, 'moderate')) return true;
  if (!may(viewer, 'updateStatement') || statement.authorId !== viewer?.id) return false;
  return !(await reader.hasOthersContributions([statement]));
}

/** Whether a check passes. It must refuse only by FORBIDDEN. */
async function passes(check: Promise<void>): Promise<boolean> {
  try {
    await check;
    return true;
  } catch (error) {
    if (error instanceof PublicError && error.code === 'FORBIDDEN') return false;
    throw error;
  }
}

export async function mayRemoveEvidence(
  reader: DebateReader,
  viewer: Viewer | undefined,
  evidence: StoredEvidence,
): Promise<boolean> {
  return (
    viewer !== undefined &&
    may(viewer, 'removeEvidence') &&
    passes(assertOwnEvidence(reader, viewer, evidence))
  );
}

/** The ids of the statement's targets whose links the viewer may turn or remove. */
export async function editableTargetIds(
  reader: DebateReader,
  viewer: Viewer | undefined,
  from: StoredStatement,
): Promise<string[]> {
  if (!viewer || !may(viewer, 'linkStatements')) return [];
  const editable = await Promise.all(
    (await reader.authoredLinksOutOf(from)).map(async (link) =>
      (await passes(assertOwnLink(reader, viewer, link, from))) &&
      (!link.premise || (await mayEdit(reader, viewer, await reader.get(link.toId))))
        ? link.toId
        : [],
    ),
  );
  return editable.flat().sort(compareText);
}

/** A belief's title is only its label, so replies do not fix it. A moderator's edit or hold does. */
export function mayRetitle(viewer: Viewer, { kind, authorId, moderated, held }: StoredStatement): boolean {
  return kind === 'BELIEF' && authorId === viewer.id && !moderated && !held;
}

export function mayDecide(viewer: Viewer | undefined, { authorId }: StoredQuestion): boolean {
  return may(viewer, 'moderate') || (may(viewer, 'recordDecision') && authorId === viewer?.id);
}

/** Rewording or deleting a question would change what another person has decided. */
export function assertMayRewordQuestion(viewer: Viewer, question: StoredQuestion): void {
  if (question.isDecidedByOthers && !may(viewer, 'moderate'))
    throw forbidden(
      'Another person has recorded a decision on this question, so only a moderator may reword or delete it.',
    );
}

export function assertRoomForOptions({ before, addedIds, removedIds }: QuestionChange): void {
  if ((before?.options.length ?? 0) + addedIds.length - removedIds.length > LIMITS.questionOptions)
    throw limitExceeded('questionOptions', "The number of the question's options");
}

/** Adding or removing a premise changes what an argument claims, so it takes the right to edit that argument. */
export async function assertMayChangePremises(
  reader: DebateReader,
  viewer: Viewer,
  argument: StoredStatement,
): Promise<void> {
  if (await mayEdit(reader, viewer, argument)) return;
  throw forbidden(
    'Only someone who may edit an argument may add or remove its premises: a moderator, or its author until ' +
      'another person has built on it.',
  );
}

/** The error to give someone who would vote on, rate or review their own work. */
export function ownWorkError(viewer: Viewer, { authorId }: { authorId?: string }): PublicError | undefined {
  const isRefused = authorId === viewer.id && !may(viewer, 'moderate');
  return isRefused
    ? forbidden('A contributor may vote on, rate and review only what others wrote.')
    : undefined;
}

/** Repeating an argument would push the scores, and would bring a refuted one back to life. */
export async function assertNoCopy(
  reader: DebateReader,
  { id, text }: { id: string; text: string },
  siblings: readonly { id: string; text: string }[],
): Promise<void> {
  const gist = gistOf(text);
  const found = siblings.find((sibling) => sibling.id !== id && gistOf(sibling.text) === gist);
  if (!found) return;
  const first = await reader.get(found.id);
  const said = `The statement ${JSON.stringify(first.id)} already says this there.`;
  if (first.kind === 'BELIEF' || !isDead(first.lifecycle))
    throw new PublicError('CONFLICT', `${said} Vote on it or reply to it instead.`, {
      statementId: first.id,
    });
  const since = isoDay(first.lifecycleSince ?? first.createdAt);
  const obituary = `It has been ${first.lifecycle} since ${since}. ${first.lifecycleReason ?? ''}`.trim();
  throw new PublicError('CONFLICT', `${said} ${obituary} Give it new evidence or support instead.`, {
    statementId: first.id,
    obituary,
  });
}
