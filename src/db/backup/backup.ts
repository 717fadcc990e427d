import { required } from '../../common/collections.js';
import type { Database } from '../database.js';
import { assertUsable, DATA_VERSION, lockGraph, lockSpaces } from '../migrations.js';
import { queriesIn } from '../queries.js';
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

/** Streams every space to `save`, while writes wait. After a retry `save` is called again, and starts afresh. */
export function backUp(
  database: Database,
  { timeoutMs, at }: { timeoutMs: number; at: Date },
  save: (lines: AsyncIterable<string>) => Promise<void>,
): Promise<BackupCounts> {
  return database.transaction(timeoutMs, async (transaction) => {
    const state = await lockGraph(transaction);
    assertUsable(state);
    await lockSpaces(transaction);
    const counts = { nodes: 0, relationships: 0 };
    await save(
      backupLines({ dataVersion: DATA_VERSION, revision: state.revision, at }, entriesOf(database, counts)),
    );
    // Any query fails if the locks have timed out meanwhile, and then the lines may not be of one graph.
    await transaction.run(cypher.hasData);
    return counts;
  });
}
