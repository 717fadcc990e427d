// A file that is imported again keeps the votes and replies of each statement that it still has by id or title, even
// if that statement now says the opposite. So the importer is told, and the log keeps what people really answered.

import { groupBy } from '../../common/collections.js';
import type { DocumentChanges, Rewording } from '../../debate/events.js';
import type { DebateReader } from '../../debate/reader.js';

export function isTurned({ before, after }: Rewording['relinks'][number]): boolean {
  return before.stance !== after.stance;
}

/** The links of each statement that change sides or places. */
function relinksIn({ removedLinks, addedLinks }: DocumentChanges): Map<string, Rewording['relinks']> {
  const added = groupBy(addedLinks, ({ fromId }) => fromId);
  const relinks = [...groupBy(removedLinks, ({ fromId }) => fromId)].flatMap(([fromId, removed]) => {
    const now = new Map(added.get(fromId)?.map((link) => [link.toId, link]));
    const wasThere = new Set(removed.map(({ toId }) => toId));
    const elsewhere = groupBy(
      [...now.values()].filter(({ toId }) => !wasThere.has(toId)),
      ({ stance }) => stance,
    );
    return removed.flatMap((before) => {
      const after = now.get(before.toId) ?? (elsewhere.get(before.stance) ?? [...elsewhere.values()][0])?.[0];
      return after && (after.stance !== before.stance || after.toId !== before.toId) ? { before, after } : [];
    });
  });
  return groupBy(relinks, ({ before }) => before.fromId);
}

export interface Rewordings {
  /** Of the statements that others have voted on or replied to. */
  answered: Rewording[];
  /** Of those whose reasons alone have votes, and of those that only move. */
  above: Rewording[];
}

export async function rewordingsIn(reader: DebateReader, changes: DocumentChanges): Promise<Rewordings> {
  const relinks = relinksIn(changes);
  const texts = new Map(
    changes.rewritten.flatMap(({ record, edited }) =>
      edited.text === undefined ? [] : [[record.id, edited.text]],
    ),
  );
  const receptions = await reader.receptions(changes.documentId, [
    ...new Set([...texts.keys(), ...relinks.keys()]),
  ]);
  const found: Rewordings = { answered: [], above: [] };
  for (const [statementId, { text, isAnswered, hasVotedReasons }] of receptions) {
    const rewording = {
      statementId,
      before: text,
      after: texts.get(statementId) ?? text,
      relinks: relinks.get(statementId) ?? [],
    };
    if (rewording.after === text && rewording.relinks.length === 0) continue;
    if (isAnswered && (rewording.after !== text || rewording.relinks.some(isTurned)))
      found.answered.push(rewording);
    else if (isAnswered || hasVotedReasons) found.above.push(rewording);
  }
  return found;
}
