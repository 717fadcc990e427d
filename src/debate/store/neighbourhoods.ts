// What the cache keeps: each statement with its links. Pages, rescoring and explanations are all made of these.

import { byId } from '../../common/collections.js';
import { queriesIn } from '../../db/queries.js';
import type { EntrySource } from '../../db/revision-cache.js';
import { runForRows } from '../../db/rows.js';
import type { GraphView } from '../../db/views.js';
import type { Properties, StoredStatement } from './nodes.js';
import { bytesOf, LAYOUT, type Row, type StatementWithLinks, unpackAll } from './packing.js';
import { survivorIds } from './statements.js';

export type { StatementWithLinks };

const cypher = queriesIn('debate/statements', ['neighbourhoods']);

export const NEIGHBOURHOODS: EntrySource<StatementWithLinks> = {
  async read(runner, ids) {
    const rows = await runForRows<{ value: Row }>(runner, cypher.neighbourhoods, ids, LAYOUT);
    return unpackAll(rows.map(({ value }) => value));
  },
  bytesOf,
};

/** Those of the statements that exist, in the order of the ids. */
export function neighbourhoods(view: GraphView, ids: readonly string[]): Promise<StatementWithLinks[]> {
  return view.recall(NEIGHBOURHOODS, ids);
}

/** What reading it would give once the properties are set. */
export function withProperties(stored: StatementWithLinks, properties: Properties): StatementWithLinks {
  const node: Properties = { ...stored.node };
  for (const [name, value] of Object.entries(properties))
    node[name] = typeof value === 'bigint' ? Number(value) : value;
  return { ...stored, node: node as unknown as StoredStatement };
}

/** The id of a statement that was merged away gives the survivor. */
export async function recallStatements(
  view: GraphView,
  ids: readonly string[],
): Promise<Map<string, StoredStatement>> {
  const found = new Map((await neighbourhoods(view, ids)).map(({ id, node }) => [id, node]));
  const missing = ids.filter((id) => !found.has(id));
  if (missing.length === 0) return found;
  const merged = await survivorIds(view, missing);
  const survivors = byId(await neighbourhoods(view, [...merged.values()]));
  for (const [id, survivorId] of merged) {
    const survivor = survivors.get(survivorId);
    if (survivor) found.set(id, survivor.node);
  }
  return found;
}
