import { connectedGroups } from '../../common/graph.js';
import { queriesIn } from '../../neo4j/queries.js';
import { runForRows } from '../../neo4j/rows.js';
import type { Write } from '../../neo4j/write.js';
import { upwards } from '../core/topology.js';
import { linksFrom } from './links.js';

const cypher = queriesIn('beliefs/history', ['appendChanges', 'sealChanges', 'rehomeChanges']);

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
  write: Write,
  actor: { id: string },
  changes: readonly Change[],
): Promise<void> {
  const rows = changes.map(({ kind, statementId, placeIds = [statementId], before, after }) => ({
    placeIds,
    properties: {
      kind,
      name: kind.toLowerCase().replace('_', ' '),
      at: write.now,
      sequence: write.nextSequence(),
      statementId,
      // Their fields differ from kind to kind, and nest.
      before: JSON.stringify(before),
      after: JSON.stringify(after),
    },
  }));
  await runForRows(write, cypher.appendChanges, rows, { actorId: actor.id });
}

/** Keeps the changes of statements that are about to go, within their heirs. */
export async function rehomeChanges(
  write: Write,
  rows: readonly { id: string; heirIds: string[] }[],
): Promise<void> {
  await runForRows(
    write,
    cypher.sealChanges,
    rows.map(({ id }) => id),
  );
  await runForRows(write, cypher.rehomeChanges, rows);
}

/** The heirs of a deleted statement are the nearest above it that stay. */
export async function bequeathChanges(write: Write, ids: readonly string[]): Promise<void> {
  const deleted = new Set(ids);
  const above = upwards(await linksFrom(write, ids));
  const heirs = new Map<string, string[]>();
  for (const group of connectedGroups(ids, (id) => above(id).filter((each) => deleted.has(each)))) {
    const heirIds = new Set(
      group.flatMap(above).flatMap((id) => (deleted.has(id) ? (heirs.get(id) ?? []) : id)),
    );
    for (const id of group) heirs.set(id, [...heirIds]);
  }
  await rehomeChanges(
    write,
    [...heirs].map(([id, heirIds]) => ({ id, heirIds })),
  );
}
