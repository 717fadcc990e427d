// An entry of a history keeps only the id of its cause, and the words are looked up for each reader. So it never quotes
// what has since been held or deleted.

import type { RequestContext } from '../../api/request-context.js';
import { caption, quotedAtEnd } from '../../common/text.js';
import type { StoredStatement } from '../../debate/nodes.js';
import { readerOf, type StoredScoreChange } from '../../debate/reader.js';

const QUOTED_CHARACTERS = 120;

export async function causeOf(
  context: RequestContext,
  { causeId, at }: StoredScoreChange,
): Promise<StoredStatement | undefined> {
  const statement = causeId === undefined ? undefined : await readerOf(context).find(causeId);
  // A later statement may have taken the id of a deleted one.
  return statement && statement.createdAt <= at ? statement : undefined;
}

export async function summaryOf(context: RequestContext, entry: StoredScoreChange): Promise<string> {
  const [{ summary, cause }, statement] = [entry, await causeOf(context, entry)];
  if (cause === undefined || !statement) return summary;
  const quote = quotedAtEnd(caption(statement.title ?? statement.text, QUOTED_CHARACTERS));
  return `${cause}: ${quote}${summary.slice(`${cause}.`.length)}`;
}
