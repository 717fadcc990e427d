// An outline is what a list of reasons usually shows of a statement. It takes a third as long to read as the whole.

import type { QueryRunner } from '../../db/database.js';
import type { GraphView } from '../../db/graph-view.js';
import { queriesIn } from '../../db/queries.js';
import { readValues } from '../../db/rows.js';
import type { Stance } from '../model/records.js';
import type { StatementOutline } from '../nodes.js';

const cypher = queriesIn('debate/lists', ['reasonOutlines']);

/** These bound what one query brings into memory before any of it is counted. */
const MOST_OUTLINES = 1_000;
const MOST_PER_SIDE = 200;
const LONGEST_TEXT = 2_000;

type OutlineRow = [
  place: number,
  id: string,
  kind: StatementOutline['kind'],
  text: string | undefined,
  title: string | undefined,
  standing: number,
  strength: number,
  weightedScore: number,
  held: boolean | undefined,
  authorId: string | undefined,
];

/** Names a statement's reasons on one side, or on both. The stance is in the key so that both sides share a query. */
export function sideKey(id: string, stance: Stance | undefined): string {
  return JSON.stringify([id, stance]);
}

async function readSides(
  runner: QueryRunner,
  keys: readonly string[],
): Promise<Map<string, StatementOutline[]>> {
  const rows = await readValues<OutlineRow>(runner, cypher.reasonOutlines, {
    rows: keys.map((key): unknown => JSON.parse(key)),
    limit: MOST_OUTLINES + 1,
    limitPerSide: MOST_PER_SIDE + 1,
    longestText: LONGEST_TEXT,
  });
  if (rows.length > MOST_OUTLINES) return new Map();
  const sides = new Map(keys.map((key): [string, StatementOutline[]] => [key, []]));
  for (const [place, id, kind, text, title, standing, strength, weightedScore, held, authorId] of rows) {
    const key = keys[place] ?? '';
    if (text === undefined || sides.get(key)?.length === MOST_PER_SIDE) sides.delete(key);
    else sides.get(key)?.push({ id, kind, text, title, standing, strength, weightedScore, held, authorId });
  }
  return sides;
}

/** The reasons on each side, held ones included. A side is left out where they are too many or too long. */
export function reasonOutlines(
  view: GraphView,
  keys: readonly string[],
): Promise<ReadonlyMap<string, StatementOutline[]>> {
  return view.readShared(readSides, keys);
}
