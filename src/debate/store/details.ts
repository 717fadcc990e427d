// Reads of what belongs to a statement or to evidence, each for many ids at once.

import { byId } from '../../common/collections.js';
import { reachable } from '../../common/graph.js';
import type { Row, Window } from '../../common/paging.js';
import type { QueryRunner } from '../../db/database.js';
import type { GraphView } from '../../db/graph-view.js';
import { queriesIn } from '../../db/queries.js';
import { batchRead, lookUp, readValue, runForRows } from '../../db/rows.js';
import {
  type ArgumentFigure,
  type EvidenceReview,
  type StatementRecord,
  type VoteDirection,
  PROPOSED,
} from '../model/records.js';
import { downwards, upwards } from '../model/topology.js';
import type { Origin, StoredEvidence } from '../nodes.js';
import { loadStatements, walk } from './graph.js';
import { isVisible, policyOf, type VisibilityFilter } from './visibility.js';

const cypher = {
  ...queriesIn('debate/statements', ['takenIds', 'reasonTexts', 'conceptIdsOf', 'hasOthersContributions']),
  ...queriesIn('debate/evidence', [
    'evidenceById',
    'evidencePages',
    'evidenceCounts',
    'reviewTotals',
    'reviewedByOthers',
  ]),
  ...queriesIn('debate/opinions', ['votesBy', 'reviewsBy', 'ratingsBy', 'qualitiesBy']),
};

/** What holds an id. A statement that was merged away has none of these. */
export type IdHolder = Origin & Partial<Pick<StatementRecord, 'kind' | 'text'>>;

export const takenIds = batchRead<IdHolder>(cypher.takenIds);
export const conceptIdsOf = batchRead<string[]>(cypher.conceptIdsOf);
export const evidenceById = batchRead<StoredEvidence>(cypher.evidenceById);
export const evidenceRows = batchRead<Row<StoredEvidence>[], Window>(cypher.evidencePages);
export const evidenceCounts = batchRead<number>(cypher.evidenceCounts);
export const reviewTotals = batchRead<Record<'verified' | 'disputed', number>>(cypher.reviewTotals);
export const votesBy = batchRead<VoteDirection, { personId: string }>(cypher.votesBy);
export const reviewsBy = batchRead<EvidenceReview, { personId: string }>(cypher.reviewsBy);
export const ratingsBy = batchRead<[ArgumentFigure, number][], { personId: string }>(cypher.ratingsBy);
export const qualitiesBy = batchRead<number, { personId: string }>(cypher.qualitiesBy);

export interface ReasonText {
  id: string;
  text: string;
  toId: string;
}

export function reasonTexts(
  runner: QueryRunner,
  targetIds: readonly string[],
  visibility: VisibilityFilter,
): Promise<ReasonText[]> {
  return runForRows(runner, cypher.reasonTexts, targetIds, { visibility });
}

export async function reviewedByOthers(runner: QueryRunner, id: string, personId: string): Promise<boolean> {
  return (await readValue(runner, cypher.reviewedByOthers, { id, personId })) === true;
}

/**
 * Whether others have replied to, linked, voted on or reviewed each of a person's statements. A premise is part of its
 * argument, so the same holds of it once it does of that argument, or if that argument is somebody else's. Another's
 * held argument does not count, as it must stay hidden.
 */
export async function hasOthersContributions(
  view: GraphView,
  ids: readonly string[],
  personId: string,
): Promise<Map<string, boolean>> {
  const premises = (await loadStatements(view, ids)).filter(({ targets }) =>
    targets.some(({ premise }) => premise),
  );
  const above = await walk(
    view,
    premises.map(({ id }) => id),
    'up',
  );
  const policy = policyOf({ includeHeld: false, personId });
  const seen = byId(above.map(({ node }) => node).filter((node) => isVisible(node, policy)));
  const links = above
    .flatMap(({ targets }) => targets)
    .filter(({ premise, toId }) => premise && seen.has(toId));
  const involvedIds = [...reachable(ids, upwards(links))];
  const direct = await lookUp<boolean>(view, cypher.hasOthersContributions, involvedIds, {
    personId,
    proposed: PROPOSED,
  });
  const isOthers = (id: string): boolean => seen.has(id) && seen.get(id)?.authorId !== personId;
  const fixed = reachable(
    involvedIds.filter((id) => direct.get(id) === true || isOthers(id)),
    downwards(links),
  );
  return new Map(ids.map((id) => [id, fixed.has(id)]));
}
