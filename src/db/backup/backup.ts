import { required } from '../../common/collections.js';
import type { Database } from '../database.js';
import { DATA_VERSION } from '../migrations.js';
import { queriesIn } from '../queries.js';
import type { WriteQueue } from '../write-queue.js';
import { backupLines, type BackupEntry, type NodeEntry, type RelationshipEntry } from './format.js';

const cypher = queriesIn('backup', ['allNodes', 'allRelationships', 'hasData']);

export interface BackupCounts {
  nodes: number;
  relationships: number;
}

async function* entriesOf(database: Database, counts: BackupCounts): AsyncGenerator<BackupEntry> {
  const places = new Map<string, number>();
  for await (const { id, labels, properties } of database.streamExactly<NodeEntry & { id: string }>(
    cypher.allNodes,
  )) {
    places.set(id, counts.nodes++);
    yield { labels, properties };
  }
  type Row = Pick<RelationshipEntry, 'type' | 'properties'> & Record<'fromId' | 'toId', string>;
  for await (const { type, fromId, toId, properties } of database.streamExactly<Row>(
    cypher.allRelationships,
  )) {
    counts.relationships++;
    yield { type, from: required(places, fromId), to: required(places, toId), properties };
  }
}

/** Streams everything stored to `save`, while writes wait. After a retry `save` is called again, and starts afresh. */
export function backUp(
  database: Database,
  queue: WriteQueue,
  save: (lines: AsyncIterable<string>) => Promise<void>,
): Promise<BackupCounts> {
  return queue.readLocked(async (tx) => {
    const counts = { nodes: 0, relationships: 0 };
    const header = { dataVersion: DATA_VERSION, revision: tx.revision, at: tx.now };
    await save(backupLines(header, entriesOf(database, counts)));
    // Any query fails if the lock has timed out meanwhile, and then the lines may not be of one graph.
    await tx.run(cypher.hasData);
    return counts;
  });
}
