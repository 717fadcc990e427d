// Statements with all that hangs on them, with no filter: what scoring from scratch and an export start from.

import { byId, chunks, compareText } from '../../common/collections.js';
import type { QueryRunner } from '../../db/database.js';
import type { GraphView } from '../../db/graph-view.js';
import { queriesIn } from '../../db/queries.js';
import { batchRead, readValues, runForRows } from '../../db/rows.js';
import type {
  RatingRecord,
  ReviewRecord,
  StatementKind,
  StatementRecord,
  VoteRecord,
} from '../model/records.js';
import { contentOf, evidenceRecordOf, type StoredEvidence, type StoredStatement } from '../nodes.js';
import type { VoteTotals } from '../scoring/inputs.js';
import { loadStatements } from './graph.js';

const cypher = queriesIn('debate/scoring', [
  'wholeStatements',
  'talliedStatements',
  'dueToAge',
  'allIds',
  'unscoredReasons',
]);

interface Carried {
  kind: StatementKind;
  node: StoredStatement;
  ratings: RatingRecord[];
  evidence: { node: StoredEvidence; reviews: ReviewRecord[]; ratings: RatingRecord[] }[];
  votes?: VoteRecord[];
  conceptIds?: string[];
}

/** A statement as it was put in, beside the nodes as they are stored. */
export interface WholeStatement {
  record: StatementRecord;
  node: StoredStatement;
  evidence: StoredEvidence[];
}

function inOrder<Opinion extends { personId: string; figure?: string }>(opinions: Opinion[] = []): Opinion[] {
  return opinions.sort(
    (a, b) => compareText(a.personId, b.personId) || compareText(a.figure ?? '', b.figure ?? ''),
  );
}

function assemble({ kind, node, ratings, evidence, votes, conceptIds }: Carried): WholeStatement {
  // The label decides the kind; the property is one of the figures.
  const record = {
    id: node.id,
    kind,
    authorId: node.authorId,
    conceptIds,
    ...contentOf({ ...node, kind } as StoredStatement),
  };
  evidence.sort((a, b) => a.node.position - b.node.position || compareText(a.node.id, b.node.id));
  const carried = kind === 'ARGUMENT' && {
    evidence: evidence.map((item) => ({
      ...evidenceRecordOf(item.node),
      reviews: inOrder(item.reviews),
      ratings: inOrder(item.ratings),
    })),
    votes: inOrder(votes),
    ratings: inOrder(ratings),
  };
  return { record: { ...record, ...carried }, node, evidence: evidence.map((item) => item.node) };
}

/** Their rows are wide, and reading them holds the event loop. */
const WHOLE_STATEMENTS_PER_QUERY = 250;

export async function wholeStatements(runner: QueryRunner, ids: Iterable<string>): Promise<WholeStatement[]> {
  const statements: WholeStatement[] = [];
  for (const part of chunks([...ids], WHOLE_STATEMENTS_PER_QUERY))
    for (const row of await runForRows<Carried>(runner, cypher.wholeStatements, part))
      statements.push(assemble(row));
  return statements;
}

/** Like `wholeStatements`, with the votes totalled in the database instead of listed. */
export async function talliedStatements(
  view: GraphView,
  ids: readonly string[],
): Promise<(WholeStatement & { totals: VoteTotals })[]> {
  const [stored, rows] = await Promise.all([
    loadStatements(view, ids).then(byId),
    runForRows<Omit<Carried, 'node'> & { id: string; totals: VoteTotals }>(
      view,
      cypher.talliedStatements,
      ids,
    ),
  ]);
  return rows.flatMap((row) => {
    const node = stored.get(row.id)?.node;
    return node ? { ...assemble({ ...row, node }), totals: row.totals } : [];
  });
}

/** The arguments whose freshness has run out since they were scored, the earliest first. */
export function dueToAge(runner: QueryRunner, now: Date): Promise<{ id: string; at: Date }[]> {
  return runner.run(cypher.dueToAge, { now });
}

export function allIds(runner: QueryRunner): Promise<string[]> {
  return readValues(runner, cypher.allIds);
}

/** Those of the statements that have no standing yet, each with those of its reasons that have none either. */
export const unscoredReasons = batchRead<string[]>(cypher.unscoredReasons);
