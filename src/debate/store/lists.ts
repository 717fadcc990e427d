// The lists that Neo4j pages. Each of their queries applies the filter itself.

import type { List, Row, Window } from '../../common/paging.js';
import type { QueryRunner } from '../../db/database.js';
import { queriesIn, type Query } from '../../db/queries.js';
import { lookUp, readValue } from '../../db/rows.js';
import {
  type EvidenceReview,
  HELD_ALONG,
  type Link,
  type RatedFigure,
  type Stance,
  type VoteDirection,
} from '../model/records.js';
import type { StoredBelief, StoredStatement } from '../nodes.js';
import type { Figures } from '../scoring/figures.js';
import { SCORE_OF_BASIS, type ScoreBasis, type Verdict, VERDICT_RANGES } from '../scoring/interpretation.js';
import { NOTHING_HELD, type VisibilityFilter } from './visibility.js';

const cypher = queriesIn('debate/lists', [
  'reasons',
  'reasonCounts',
  'allReasons',
  'beliefCount',
  'newestBeliefs',
  'highestStandings',
  'lowestStandings',
  'highestConclusions',
  'lowestConclusions',
  'highestStrengths',
  'lowestStrengths',
  'mostContestedBeliefs',
  'mostArguedBeliefs',
  'documentPage',
  'documentCount',
]);

export type BeliefOrder = 'NEWEST' | 'HIGHEST_SCORE' | 'LOWEST_SCORE' | 'MOST_CONTESTED' | 'MOST_ARGUED';

export interface BeliefFilter {
  visibility: VisibilityFilter;
  basis: ScoreBasis;
  verdict?: Verdict | null;
  documentId?: string | null;
  imported?: boolean | null;
  conceptId?: string | null;
  authorId?: string | null;
}

export const REASON_ORDERS = { WEIGHTED_SCORE: 'weightedScore', STANDING: 'standing' } as const;
export type ReasonOrder = keyof typeof REASON_ORDERS;

export type LinkRow = Row<StoredStatement> & Omit<Link, 'fromId' | 'toId'>;

/** A query for each score, since only a property that is named in it lets Neo4j read an index in order. */
const BY_SCORE: Record<ScoreBasis, Record<'HIGHEST_SCORE' | 'LOWEST_SCORE', Query>> = {
  STANDING: { HIGHEST_SCORE: cypher.highestStandings, LOWEST_SCORE: cypher.lowestStandings },
  CONCLUSION: { HIGHEST_SCORE: cypher.highestConclusions, LOWEST_SCORE: cypher.lowestConclusions },
  STRENGTH: { HIGHEST_SCORE: cypher.highestStrengths, LOWEST_SCORE: cypher.lowestStrengths },
};

function beliefQuery(order: BeliefOrder, basis: ScoreBasis): Query {
  if (order === 'NEWEST') return cypher.newestBeliefs;
  if (order === 'MOST_ARGUED') return cypher.mostArguedBeliefs;
  return order === 'MOST_CONTESTED' ? cypher.mostContestedBeliefs : BY_SCORE[basis][order];
}

/** A score this far below a whole number rounds up to it, once it is rounded to 9 decimals. */
const ROUNDS_UP = 0.5 + 5e-10;

function filterParameters({
  visibility,
  basis,
  verdict,
  documentId,
  imported,
  conceptId,
  authorId,
}: BeliefFilter): Record<string, unknown> {
  const range = verdict && VERDICT_RANGES[verdict];
  return {
    visibility,
    score: SCORE_OF_BASIS[basis],
    verdict: range && { from: range[0] - ROUNDS_UP, below: range[1] + 1 - ROUNDS_UP },
    documentId,
    imported,
    conceptId,
    authorId,
  };
}

export function beliefList(
  runner: QueryRunner,
  order: BeliefOrder,
  filter: BeliefFilter,
): List<StoredBelief, unknown> {
  const parameters = filterParameters(filter);
  return {
    order: order === 'NEWEST' ? order : `${order} ${filter.basis}`,
    read: (window) => runner.run(beliefQuery(order, filter.basis), { ...parameters, ...window }),
    count: () => readValue(runner, cypher.beliefCount, parameters),
  };
}

/** An imported file, as far as the viewer sees its beliefs. */
export interface ListedDocument {
  id: string;
  beliefCount: number;
  leadingIds: string[];
}

export const LEADING_BELIEFS = 5;

export function documentList(
  runner: QueryRunner,
  visibility: VisibilityFilter,
): List<ListedDocument, unknown> {
  return {
    order: 'documents',
    read: (window) => runner.run(cypher.documentPage, { visibility, leading: LEADING_BELIEFS, ...window }),
    count: () => readValue(runner, cypher.documentCount, { visibility }),
  };
}

export function reasonRows(
  runner: QueryRunner,
  ids: readonly string[],
  visibility: VisibilityFilter,
  stance: Stance | undefined,
  order: ReasonOrder,
  window: Window,
): Promise<Map<string, LinkRow[]>> {
  return lookUp(runner, cypher.reasons, ids, { visibility, stance, score: REASON_ORDERS[order], ...window });
}

export function reasonCounts(
  runner: QueryRunner,
  ids: readonly string[],
  visibility: VisibilityFilter,
  stance?: Stance,
): Promise<Map<string, number>> {
  return lookUp(runner, cypher.reasonCounts, ids, { visibility, stance });
}

/** Every reason that counts, of each statement, with just the figures that a breakdown averages. */
export function allReasons(
  runner: QueryRunner,
  ids: readonly string[],
): Promise<Map<string, { stance: Stance; node: Figures }[]>> {
  return lookUp(runner, cypher.allReasons, ids, { visibility: NOTHING_HELD });
}

const STATEMENT_QUERIES = queriesIn('debate/statement-lists', [
  'allPage',
  'allCount',
  'heldPage',
  'heldCount',
  'byAuthorPage',
  'byAuthorCount',
  'withinPage',
  'withinCount',
]);

interface StatementFilter {
  visibility: VisibilityFilter;
  held?: boolean;
  heldAlong?: boolean;
  authorId?: string;
  ids?: string[];
}

export function statementList(runner: QueryRunner, filter: StatementFilter): List<StoredStatement, unknown> {
  // Each query starts from the narrowest filter.
  const source = filter.ids
    ? 'within'
    : filter.held
      ? 'held'
      : filter.authorId === undefined
        ? 'all'
        : 'byAuthor';
  const parameters = { ...filter, alongReason: HELD_ALONG };
  return {
    order: 'statements',
    read: (window) => runner.run(STATEMENT_QUERIES[`${source}Page`], { ...parameters, ...window }),
    count: () => readValue(runner, STATEMENT_QUERIES[`${source}Count`], parameters),
  };
}

const OPINION_QUERIES = queriesIn('debate/opinions', ['opinionPage', 'opinionCount']);

/** A vote, a review or a rating. Its id tells it only from the others on its argument. */
export interface StoredOpinion {
  id: string;
  argumentId: string;
  /** Set if it is about one of the argument's sources. */
  sourceTitle?: string;
  direction?: VoteDirection;
  review?: EvidenceReview;
  figure?: RatedFigure;
  value?: number;
}

export function opinionList(
  runner: QueryRunner,
  personId: string,
  visibility: VisibilityFilter,
): List<StoredOpinion, unknown> {
  return {
    order: 'opinions',
    keyType: 'string',
    read: (window) => runner.run(OPINION_QUERIES.opinionPage, { personId, visibility, ...window }),
    count: () => readValue(runner, OPINION_QUERIES.opinionCount, { personId, visibility }),
  };
}
