import type { Viewer } from '../../access/viewer.js';
import { PublicError } from '../../common/errors.js';
import type { QueryRunner } from '../../db/database.js';
import { gistOf } from '../model/wording.js';
import { isDead } from '../scoring/lifecycle.js';
import { reasonTexts } from '../store/statements.js';
import { existingStatement, visibilityOf } from './lookups.js';

/** Repeating an argument would push the scores, and would bring a refuted one back to life. */
export async function assertNoCopy(
  runner: QueryRunner,
  viewer: Viewer,
  { id, text }: { id: string; text: string },
  targetIds: readonly string[],
): Promise<void> {
  const gist = gistOf(text);
  const siblings = await reasonTexts(runner, targetIds, visibilityOf(viewer));
  const found = siblings.find((sibling) => sibling.id !== id && gistOf(sibling.text) === gist);
  if (!found) return;
  const first = await existingStatement(runner, viewer, found.id);
  const said = `The statement ${JSON.stringify(first.id)} already says this there.`;
  if (first.kind === 'BELIEF' || !isDead(first.lifecycle))
    throw new PublicError('CONFLICT', `${said} Vote on it or reply to it instead.`, {
      statementId: first.id,
    });
  const since = (first.lifecycleSince ?? first.createdAt).toISOString().slice(0, 10);
  const obituary = `It has been ${first.lifecycle} since ${since}. ${first.lifecycleReason ?? ''}`.trim();
  throw new PublicError('CONFLICT', `${said} ${obituary} Give it new evidence or support instead.`, {
    statementId: first.id,
    obituary,
  });
}
