import type { Call } from '../../api/call.js';
import { byId } from '../../common/collections.js';
import { notFound } from '../../common/errors.js';
import { type Page, type PageRequest, readPage } from '../../common/paging.js';
import { id as anId, optional, validate } from '../../common/validation.js';
import type { ConceptRecord } from '../../concepts/core/records.js';
import { getConcepts } from '../../concepts/service/reading.js';
import type { View } from '../../neo4j/view.js';
import { type Breakdown, breakdownOf } from '../core/breakdown.js';
import type { EvidenceReview, VoteDirection } from '../core/records.js';
import { type ScoredGraph, scoreGraph } from '../core/score-graph.js';
import { DEFAULT_MODEL, type StrengthModel } from '../core/strength-models.js';
import { evidenceById, evidenceCounts, evidenceRows } from '../store/evidence.js';
import * as lists from '../store/lists.js';
import { recallStatements } from '../store/neighbourhoods.js';
import type { StoredArgument, StoredBelief, StoredEvidence, StoredStatement } from '../store/nodes.js';
import { reviewsBy, votesBy } from '../store/opinions.js';
import { scoringGraphOf } from '../store/scoring-graph.js';
import { conceptIdsOf } from '../store/topics.js';
import { walk } from '../store/walks.js';
import { ifVisible, sightOf } from './lookups.js';

export type BeliefsRequest = PageRequest & Omit<lists.BeliefFilter, 'sight'> & { orderBy: lists.BeliefOrder };

/** Every read of a statement by its id goes through here, so that a held one stays hidden. */
export async function findStatement(
  { reader, viewer }: Call,
  id: string,
): Promise<StoredStatement | undefined> {
  return ifVisible(viewer, await reader.load(recallStatements, validate(anId, id, 'id')));
}

export async function findBelief(call: Call, id: string): Promise<StoredBelief | undefined> {
  const statement = await findStatement(call, id);
  return statement?.kind === 'BELIEF' ? statement : undefined;
}

export async function findArgument(call: Call, id: string): Promise<StoredArgument | undefined> {
  const statement = await findStatement(call, id);
  return statement?.kind === 'ARGUMENT' ? statement : undefined;
}

/** Those of them that the caller can see, each once. */
export async function findStatements(call: Call, ids: readonly string[]): Promise<StoredStatement[]> {
  const found = await Promise.all(ids.map((id) => findStatement(call, id)));
  return [...byId(found.filter((statement) => statement !== undefined)).values()];
}

export async function getStatement(call: Call, id: string): Promise<StoredStatement> {
  return (await findStatement(call, id)) ?? Promise.reject(notFound('statement', id));
}

export async function getEvidence({ reader }: Call, id: string): Promise<StoredEvidence> {
  return (await reader.load(evidenceById, id)) ?? Promise.reject(notFound('evidence', id));
}

export function listBeliefs({ reader, viewer }: Call, request: BeliefsRequest): Promise<Page<StoredBelief>> {
  validate(optional(anId), request.documentId, 'documentId');
  validate(optional(anId), request.conceptId, 'conceptId');
  const filter = { ...request, sight: sightOf(viewer) };
  return readPage(request, {
    order: request.orderBy === 'NEWEST' ? request.orderBy : `${request.orderBy} ${request.basis}`,
    read: (window) => lists.beliefRows(reader, request.orderBy, filter, window),
    count: () => lists.beliefCount(reader, filter),
  });
}

export function listEvidence(
  { reader }: Call,
  argumentId: string,
  request: PageRequest,
): Promise<Page<StoredEvidence>> {
  return readPage(request, {
    order: 'evidence',
    read: (window) => reader.load(evidenceRows, argumentId, window),
    count: () => reader.load(evidenceCounts, argumentId),
  });
}

export async function readConcepts(call: Call, statementId: string): Promise<ConceptRecord[]> {
  return getConcepts(call, (await call.reader.load(conceptIdsOf, statementId)) ?? []);
}

export async function readBreakdown({ reader }: Call, beliefId: string): Promise<Breakdown> {
  return breakdownOf((await reader.load(lists.allReasons, beliefId)) ?? [], reader.now);
}

async function scoresUnder(
  view: View,
  ids: readonly string[],
  model: StrengthModel,
  now: Date,
): Promise<ScoredGraph> {
  return scoreGraph(await scoringGraphOf(view, await walk(view, ids, 'down')), now, model);
}

/** One model's figures are stored. Another's are worked out from all that lies beneath the statement. */
export function readStrength(
  { reader }: Call,
  statement: StoredStatement,
  model: StrengthModel,
): number | Promise<number> {
  if (model === DEFAULT_MODEL) return statement.strength;
  return reader
    .load(scoresUnder, statement.id, model, reader.now)
    .then((scores) => scores?.strength ?? Promise.reject(notFound('statement', statement.id)));
}

export async function viewersVote(
  { reader, viewer }: Call,
  argumentId: string,
): Promise<VoteDirection | undefined> {
  return viewer && reader.load(votesBy, argumentId, viewer.id);
}

export async function viewersReview(
  { reader, viewer }: Call,
  evidenceId: string,
): Promise<EvidenceReview | undefined> {
  return viewer && reader.load(reviewsBy, evidenceId, viewer.id);
}
