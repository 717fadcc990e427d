import { connectedGroups } from '../../common/graph.js';
import { queriesIn } from '../../db/queries.js';
import { runForRows } from '../../db/rows.js';
import type { WriteTransaction } from '../../db/write-transaction.js';
import { upwards } from '../model/topology.js';
import { linksFrom } from './links.js';

const cypher = queriesIn('debate/history', ['appendChanges', 'sealChanges', 'rehomeChanges']);

export type ChangeKind =
  | 'CREATED'
  | 'EDITED'
  | 'DELETED'
  | 'LINKED'
  | 'UNLINKED'
  | 'HELD'
  | 'RELEASED'
  | 'MERGED'
  | 'EVIDENCE_ADDED'
  | 'EVIDENCE_REMOVED'
  | 'IMPORTED';

export interface Change {
  kind: ChangeKind;
  statementId?: string;
  /** The statements within which it is listed, by default its own. It is hidden while any of them is. */
  placeIds?: string[];
  /** Neither may name a person, or erasing them would leave a trace. */
  before?: object;
  after?: object;
}

/** The statements must still exist. */
export async function logChanges(
  tx: WriteTransaction,
  actor: { id: string },
  changes: readonly Change[],
): Promise<void> {
  const rows = changes.map(({ kind, statementId, placeIds = [statementId], before, after }) => ({
    placeIds,
    properties: {
      kind,
      name: kind.toLowerCase().replace('_', ' '),
      at: tx.now,
      sequence: tx.nextSequence(),
      statementId,
      // Their fields differ from kind to kind, and nest.
      before: JSON.stringify(before),
      after: JSON.stringify(after),
    },
  }));
  await runForRows(tx, cypher.appendChanges, rows, { actorId: actor.id });
}

/** Keeps the changes of statements that are about to go, within their heirs. */
export async function rehomeChanges(
  tx: WriteTransaction,
  rows: readonly { id: string; heirIds: string[] }[],
): Promise<void> {
  await runForRows(
    tx,
    cypher.sealChanges,
    rows.map(({ id }) => id),
  );
  await runForRows(tx, cypher.rehomeChanges, rows);
}

/** The heirs of a deleted statement are the nearest above it that stay. */
export async function bequeathChanges(tx: WriteTransaction, ids: readonly string[]): Promise<void> {
  const deleted = new Set(ids);
  const above = upwards(await linksFrom(tx, ids));
  const heirs = new Map<string, string[]>();
  for (const group of connectedGroups(ids, (id) => above(id).filter((each) => deleted.has(each)))) {
    const heirIds = new Set(
      group.flatMap(above).flatMap((id) => (deleted.has(id) ? (heirs.get(id) ?? []) : id)),
    );
    for (const id of group) heirs.set(id, [...heirIds]);
  }
  await rehomeChanges(
    tx,
    [...heirs].map(([id, heirIds]) => ({ id, heirIds })),
  );
}
