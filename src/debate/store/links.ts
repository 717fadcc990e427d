// It is for whoever creates or deletes a link to say which of its ends must be rescored.

import { groupBy } from '../../common/collections.js';
import type { QueryRunner } from '../../db/database.js';
import { queriesIn, type Query } from '../../db/queries.js';
import { lookUp, readValue, runForRows } from '../../db/rows.js';
import type { WriteTransaction } from '../../db/write-transaction.js';
import { flagsOf, type Link, type LinkRecord } from '../model/records.js';
import { endsOf } from '../model/topology.js';

const cypher = queriesIn('debate/links', [
  'createLinks',
  'deleteLinks',
  'linksFrom',
  'idsAbove',
  'idsBeneath',
  'nearestBeneath',
]);

/** Neo4j walks from each start anew, so starts go in groups, without those that an earlier group has reached. */
const STARTS_PER_WALK = 256;

export interface StoredLink extends LinkRecord {
  documentId?: string;
}

export async function createLinks(
  tx: WriteTransaction,
  links: readonly LinkRecord[],
  documentId?: string,
): Promise<void> {
  for (const [stance, alike] of groupBy(links, (link) => link.stance)) {
    const rows = alike.map((link) => ({
      ...flagsOf(link),
      fromId: link.fromId,
      toId: link.toId,
      authorId: link.authorId,
    }));
    await runForRows(tx, cypher.createLinks, rows, { stance, documentId });
  }
  tx.alter(endsOf(links));
}

export async function deleteLinks(tx: WriteTransaction, links: readonly Link[]): Promise<void> {
  await runForRows(tx, cypher.deleteLinks, links);
  tx.alter(endsOf(links));
}

export function linksFrom(runner: QueryRunner, ids: Iterable<string>): Promise<StoredLink[]> {
  return runForRows(runner, cypher.linksFrom, [...ids]);
}

/** Takes every nth item in turn, so that the first group has starts from all depths, in whatever order they came. */
function* interleaved(ids: string[]): Generator<string> {
  const stride = Math.ceil(ids.length / STARTS_PER_WALK);
  for (let offset = 0; offset < stride; offset++)
    for (let index = offset; index < ids.length; index += stride) yield ids[index] ?? '';
}

async function reachedFrom(
  runner: QueryRunner,
  query: Query,
  starts: Iterable<string>,
): Promise<Set<string>> {
  const reached = new Set<string>();
  let ids: string[] = [];
  const walkGroup = async (): Promise<void> => {
    for (const id of (await readValue<string[]>(runner, query, { ids })) ?? []) reached.add(id);
    ids = [];
  };
  for (const id of interleaved([...starts])) {
    if (!reached.has(id) && ids.push(id) === STARTS_PER_WALK) await walkGroup();
  }
  if (ids.length > 0) await walkGroup();
  return reached;
}

/** Those of the statements that exist, and all that they bear on, at any distance. */
export function idsAbove(runner: QueryRunner, ids: Iterable<string>): Promise<Set<string>> {
  return reachedFrom(runner, cypher.idsAbove, ids);
}

/** Those of the statements that exist, and all that bears on them, at any distance. */
export function idsBeneath(runner: QueryRunner, ids: Iterable<string>): Promise<Set<string>> {
  return reachedFrom(runner, cypher.idsBeneath, ids);
}

/** For each statement, itself and those nearest beneath it, `limit` in all. */
export function nearestBeneath(
  runner: QueryRunner,
  ids: readonly string[],
  limit: number,
): Promise<Map<string, string[]>> {
  return lookUp(runner, cypher.nearestBeneath, ids, { limit });
}
