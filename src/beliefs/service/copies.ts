import type { Viewer } from '../../access/viewer.js';
import { PublicError } from '../../common/errors.js';
import type { Runner } from '../../neo4j/database.js';
import { isDead } from '../core/lifecycle.js';
import { gistOf } from '../core/wording.js';
import { reasonTexts } from '../store/statements.js';
import { existingStatement, sightOf } from './lookups.js';

/** Repeating an argument would push the scores, and would bring a refuted one back to life. */
export async function refuseCopy(
  runner: Runner,
  viewer: Viewer,
  { id, text }: { id: string; text: string },
  targetIds: readonly string[],
): Promise<void> {
  const gist = gistOf(text);
  const siblings = await reasonTexts(runner, targetIds, sightOf(viewer));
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
