import type { RequestContext } from '../../api/request-context.js';
import { byId } from '../../common/collections.js';
import { notFound } from '../../common/errors.js';
import { type Page, type PageRequest, readPage } from '../../common/paging.js';
import { id as anId, optional, validate } from '../../common/validation.js';
import type { ConceptRecord } from '../../concepts/core/records.js';
import { getConcepts } from '../../concepts/service/lookup.js';
import type { GraphView } from '../../db/views.js';
import type { EvidenceReview, VoteDirection } from '../model/records.js';
import { type Breakdown, breakdownOf } from '../scoring/breakdown.js';
import { type ScoredGraph, scoreGraph } from '../scoring/score-debate.js';
import { DEFAULT_MODEL, type StrengthModel } from '../scoring/strength.js';
import { evidenceById, evidenceCounts, evidenceRows } from '../store/evidence.js';
import * as lists from '../store/lists.js';
import { recallStatements } from '../store/neighbourhoods.js';
import type { StoredArgument, StoredBelief, StoredEvidence, StoredStatement } from '../store/nodes.js';
import { reviewsBy, votesBy } from '../store/opinions.js';
import { scoringGraphOf } from '../store/scoring-graph.js';
import { conceptIdsOf } from '../store/topics.js';
import { walk } from '../store/walks.js';
import { ifVisible, visibilityOf } from './lookups.js';

export type BeliefsRequest = PageRequest &
  Omit<lists.BeliefFilter, 'visibility'> & { orderBy: lists.BeliefOrder };

/** Every read of a statement by its id goes through here, so that a held one stays hidden. */
export async function findStatement(
  { view, viewer }: RequestContext,
  id: string,
): Promise<StoredStatement | undefined> {
  return ifVisible(viewer, await view.load(recallStatements, validate(anId, id, 'id')));
}

export async function findBelief(context: RequestContext, id: string): Promise<StoredBelief | undefined> {
  const statement = await findStatement(context, id);
  return statement?.kind === 'BELIEF' ? statement : undefined;
}

export async function findArgument(context: RequestContext, id: string): Promise<StoredArgument | undefined> {
  const statement = await findStatement(context, id);
  return statement?.kind === 'ARGUMENT' ? statement : undefined;
}

/** Those of them that the caller can see, each once. */
export async function findStatements(
  context: RequestContext,
  ids: readonly string[],
): Promise<StoredStatement[]> {
  const found = await Promise.all(ids.map((id) => findStatement(context, id)));
  return [...byId(found.filter((statement) => statement !== undefined)).values()];
}

export async function getStatement(context: RequestContext, id: string): Promise<StoredStatement> {
  return (await findStatement(context, id)) ?? Promise.reject(notFound('statement', id));
}

export async function getEvidence({ view }: RequestContext, id: string): Promise<StoredEvidence> {
  return (await view.load(evidenceById, id)) ?? Promise.reject(notFound('evidence', id));
}

export function listBeliefs(
  { view, viewer }: RequestContext,
  request: BeliefsRequest,
): Promise<Page<StoredBelief>> {
  validate(optional(anId), request.documentId, 'documentId');
  validate(optional(anId), request.conceptId, 'conceptId');
  const filter = { ...request, visibility: visibilityOf(viewer) };
  return readPage(request, {
    order: request.orderBy === 'NEWEST' ? request.orderBy : `${request.orderBy} ${request.basis}`,
    read: (window) => lists.beliefRows(view, request.orderBy, filter, window),
    count: () => lists.beliefCount(view, filter),
  });
}

export function listEvidence(
  { view }: RequestContext,
  argumentId: string,
  request: PageRequest,
): Promise<Page<StoredEvidence>> {
  return readPage(request, {
    order: 'evidence',
    read: (window) => view.load(evidenceRows, argumentId, window),
    count: () => view.load(evidenceCounts, argumentId),
  });
}

export async function readConcepts(context: RequestContext, statementId: string): Promise<ConceptRecord[]> {
  return getConcepts(context, (await context.view.load(conceptIdsOf, statementId)) ?? []);
}

export async function readBreakdown({ view }: RequestContext, beliefId: string): Promise<Breakdown> {
  return breakdownOf((await view.load(lists.allReasons, beliefId)) ?? [], view.now);
}

async function scoresUnder(
  view: GraphView,
  ids: readonly string[],
  model: StrengthModel,
  now: Date,
): Promise<ScoredGraph> {
  return scoreGraph(await scoringGraphOf(view, await walk(view, ids, 'down')), now, model);
}

/** One model's figures are stored. Another's are worked out from all that lies beneath the statement. */
export function readStrength(
  { view }: RequestContext,
  statement: StoredStatement,
  model: StrengthModel,
): number | Promise<number> {
  if (model === DEFAULT_MODEL) return statement.strength;
  return view
    .load(scoresUnder, statement.id, model, view.now)
    .then((scores) => scores?.strength ?? Promise.reject(notFound('statement', statement.id)));
}

export async function viewersVote(
  { view, viewer }: RequestContext,
  argumentId: string,
): Promise<VoteDirection | undefined> {
  return viewer && view.load(votesBy, argumentId, viewer.id);
}

export async function viewersReview(
  { view, viewer }: RequestContext,
  evidenceId: string,
): Promise<EvidenceReview | undefined> {
  return viewer && view.load(reviewsBy, evidenceId, viewer.id);
}
