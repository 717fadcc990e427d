import { may } from '../access/permissions.js';
import type { Viewer } from '../access/viewer.js';
import type { RequestContext } from '../api/request-context.js';
import { byId } from '../common/collections.js';
import { badInput, notFound, PublicError } from '../common/errors.js';
import { limitExceeded, LIMITS } from '../common/limits.js';
import { checkFirst, type Page, type PageRequest, readPage } from '../common/paging.js';
import { id as anId, instant, optional, validate } from '../common/validation.js';
import type { GraphView } from '../db/graph-view.js';
import type { WriteTransaction } from '../db/write-transaction.js';
import {
  type ArgumentFigure,
  bareLink,
  type EvidenceReview,
  HELD_ALONG,
  type Link,
  type VoteDirection,
} from './model/records.js';
import { orphaned } from './model/topology.js';
import type {
  Origin,
  StatementOutline,
  StoredArgument,
  StoredBelief,
  StoredEvidence,
  StoredLink,
  StoredStatement,
} from './nodes.js';
import { QuestionReader } from './question-reader.js';
import { ReasonLists, type ReasonPage, type ReasonsRequest } from './reason-lists.js';
import { type Breakdown, breakdownOf } from './scoring/breakdown.js';
import type { Figures } from './scoring/figures.js';
import type { VoteTotals } from './scoring/inputs.js';
import { type Vertex, verticesOf } from './scoring/network.js';
import { type ScoredGraph, scoringSteps } from './scoring/score-debate.js';
import { DEFAULT_MODEL, type StrengthModel } from './scoring/strength.js';
import { type Deletion, latestDeletion, type Restorable, restorableList } from './store/deletions.js';
import * as details from './store/details.js';
import {
  type ImportedStatement,
  type Reception,
  receptions,
  type StoredDocument,
  storedDocument,
} from './store/documents.js';
import { subjectConcepts } from './store/expertise.js';
import * as graph from './store/graph.js';
import * as history from './store/history.js';
import * as lists from './store/lists.js';
import { talliedStatements, type WholeStatement, wholeStatements } from './store/records.js';
import { candidatesByWords, type Hit, nearestTo } from './store/search.js';
import * as visible from './store/visibility.js';

export type { IdHolder } from './store/details.js';
export type { BeliefOrder, ListedDocument, ReasonOrder, StoredOpinion } from './store/lists.js';
export { LEADING_BELIEFS } from './store/lists.js';
export type { Deletion, Hit, ImportedStatement, Restorable, StoredDocument, WholeStatement };
export type { StoredChange, StoredScoreChange } from './store/history.js';

export type { ReasonPage, ReasonsRequest };

export type BeliefsRequest = PageRequest &
  Omit<lists.BeliefFilter, 'visibility'> & { orderBy: lists.BeliefOrder };

/** `within` stands for a statement and all beneath it. */
interface Scoped {
  within?: string | null;
}

export type StatementsRequest = PageRequest &
  Scoped & { held?: boolean | null; heldAlong?: boolean | null; authorId?: string | null };
export type ChangesRequest = PageRequest & Scoped & { actorId?: string | null; since?: unknown };
export type SearchRequest = Scoped & { first: number };

/** All that scoring takes from a statement, and so nothing that it says or who wrote it. */
export interface ScoringInput {
  id: string;
  node: Figures & Pick<StoredStatement, 'held' | 'otherwiseValidity' | 'authorExpertise'>;
  targets: readonly Link[];
}

const optionalId = optional(anId);

async function scoresBeneath(
  view: GraphView,
  ids: readonly string[],
  model: StrengthModel,
): Promise<ScoredGraph> {
  // One walk at a time, so that the walk for a second model finds all in memory.
  const walked = await view.budget.runAlone(() => graph.walk(view, ids, 'down'));
  const beneath = await graph.scoringGraphOf(view, walked);
  return view.budget.runTimeSliced(scoringSteps(beneath, view.now, model));
}

async function idsWithinEach(
  view: GraphView,
  ids: readonly string[],
  policy: visible.VisibilityPolicy,
): Promise<Map<string, string[]>> {
  const within = new Map<string, string[]>();
  for (const id of ids) within.set(id, [...(await visible.visibleBeneath(view, [id], policy))]);
  return within;
}

/** The statement if it is an argument, and otherwise the error to give. */
export function asArgument(
  statement: StoredStatement | undefined,
  id: string,
  field = 'id',
): StoredArgument | PublicError {
  if (!statement) return notFound('argument', id);
  return statement.kind === 'ARGUMENT'
    ? statement
    : badInput(field, 'must name an argument, but names a belief');
}

/**
 * The debates as one viewer may see them, and the only way for a feature to reach a statement. A statement that the
 * viewer may not see does not exist, and one that was merged away is its survivor: go on with the id of what is
 * returned. A method that takes a statement, and not an id, trusts that it came from here.
 */
export class DebateReader {
  constructor(
    /** Asked anew for each read, since a request gets a new view after each write. */
    private readonly source: { view: GraphView },
    private readonly policy: visible.VisibilityPolicy,
  ) {}

  /** For a query to apply. An answer that has used it is the viewer's alone. */
  private get visibility(): visible.VisibilityFilter {
    return this.policy.asFilter();
  }

  private get personId(): string | undefined {
    return this.visibility.personId;
  }

  private get view(): GraphView {
    return this.source.view;
  }

  /** The same debates, with nothing that is held. */
  withoutHeld(): DebateReader {
    return new DebateReader(this.source, visible.policyOf(visible.NOTHING_HELD));
  }

  get questions(): QuestionReader {
    return new QuestionReader(this.view, this.visibility);
  }

  // By id

  async find(id: string): Promise<StoredStatement | undefined> {
    const statement = await this.view.load(graph.loadByAnyId, validate(anId, id, 'id'));
    return statement && visible.isVisible(statement, this.policy) ? statement : undefined;
  }

  /** By the ids that were given. */
  async findAll(ids: Iterable<string>): Promise<Map<string, StoredStatement>> {
    const found = await graph.loadByAnyId(this.view, [...new Set(ids)]);
    for (const [id, statement] of found) if (!visible.isVisible(statement, this.policy)) found.delete(id);
    return found;
  }

  /** In the order of the ids, each once. */
  async findMany(ids: readonly string[]): Promise<StoredStatement[]> {
    const found = await this.findAll(ids);
    return [...byId(ids.flatMap((id) => found.get(id) ?? [])).values()];
  }

  async findBelief(id: string): Promise<StoredBelief | undefined> {
    const statement = await this.find(id);
    return statement?.kind === 'BELIEF' ? statement : undefined;
  }

  async findArgument(id: string): Promise<StoredArgument | undefined> {
    const statement = await this.find(id);
    return statement?.kind === 'ARGUMENT' ? statement : undefined;
  }

  async get(id: string): Promise<StoredStatement> {
    return (await this.find(id)) ?? Promise.reject(notFound('statement', id));
  }

  async getBelief(id: string): Promise<StoredBelief> {
    return (await this.findBelief(id)) ?? Promise.reject(notFound('belief', id));
  }

  async getArgument(id: string, field?: string): Promise<StoredArgument> {
    const argument = asArgument(await this.find(id), id, field);
    if (argument instanceof PublicError) throw argument;
    return argument;
  }

  async getEvidence(id: string): Promise<StoredEvidence> {
    const evidence = await this.view.load(details.evidenceById, id);
    // An edit of its file can turn an argument into a belief. Its evidence then rests until it is turned back.
    if (!evidence || !(await this.findArgument(evidence.argumentId))) throw notFound('evidence', id);
    return evidence;
  }

  // By link

  /** The id is not the caller's, so it is not validated: evidence that is read while it is being deleted may have none. */
  async argumentOf({ id, argumentId }: StoredEvidence): Promise<StoredStatement> {
    const [argument] = argumentId ? await this.findMany([argumentId]) : [];
    return argument ?? Promise.reject(notFound('evidence', id));
  }

  reasons(statement: StoredStatement, request: ReasonsRequest): Promise<ReasonPage> {
    return new ReasonLists(this.view, this.policy).reasons(statement, request);
  }

  /** The same list, for a caller who needs no more of each reason than its outline. */
  reasonOutlines({ id }: StatementOutline, request: ReasonsRequest): Promise<Page<StatementOutline>> {
    return new ReasonLists(this.view, this.policy).outlines(id, request);
  }

  targets(statement: StoredStatement, request: PageRequest): Promise<ReasonPage> {
    return new ReasonLists(this.view, this.policy).targets(statement, request);
  }

  async linkBetween(from: StoredStatement, to: StoredStatement): Promise<StoredLink | undefined> {
    return (await graph.linksFrom(this.view, [from.id])).find(({ toId }) => toId === to.id);
  }

  /** Its links to what the viewer sees, with who made each. */
  async authoredLinksOutOf({ id }: StoredStatement): Promise<StoredLink[]> {
    const links = (await this.view.load(graph.linksFromEach, id)) ?? [];
    const targets = await this.findAll(links.map(({ toId }) => toId));
    return links.filter(({ toId }) => targets.has(toId));
  }

  /** What the reasons of the statements say. */
  reasonTexts(statements: readonly StoredStatement[]): Promise<details.ReasonText[]> {
    return details.reasonTexts(
      this.view,
      statements.map(({ id }) => id),
      this.visibility,
    );
  }

  /** What the reasons say of all that a statement bears on. */
  async siblingTexts(statement: StoredStatement): Promise<details.ReasonText[]> {
    return details.reasonTexts(
      this.view,
      (await this.linksOutOf([statement])).map(({ toId }) => toId),
      this.visibility,
    );
  }

  // By walk

  /** It starts at `from` if that is above the statement, and otherwise at the nearest belief. */
  async path(statement: StoredStatement, from?: string): Promise<StoredStatement[]> {
    const top = from === undefined ? undefined : await this.find(validate(anId, from, 'from'));
    if (statement.kind === 'BELIEF' && !top) return [statement];
    return (await this.view.load(visible.pathsTo, statement.id, this.policy, top?.id)) ?? [statement];
  }

  map({ id }: StoredBelief, first: number, depth?: number): Promise<visible.DebateMap | undefined> {
    if (depth !== undefined && depth < 0) throw badInput('depth', `must be 0 or more, but is ${depth}`);
    return this.view.load(visible.mapsOf, id, this.policy, checkFirst(first, 'mapSize'), depth);
  }

  /** How many statements lie beneath it, counting no more than a map can have. */
  async sizeBeneath({ id }: StoredBelief): Promise<number> {
    const nearest = await this.view.load(visible.nearestVisible, id, this.policy, LIMITS.mapSize + 1);
    return nearest ? nearest.length - 1 : 0;
  }

  /**
   * The statements and all beneath them, or else everything, with all that hangs on each and the links between them.
   * Without their votes and concepts, they come mostly from the cache.
   */
  async whole(
    tops: readonly StoredStatement[] | undefined,
    { withVotes }: { withVotes: boolean },
  ): Promise<{ statements: WholeStatement[]; links: StoredLink[] }> {
    const { view, policy } = this;
    const ids = await (tops
      ? visible.visibleBeneath(
          view,
          tops.map(({ id }) => id),
          policy,
        )
      : visible.allVisible(view, policy));
    if (!withVotes) {
      const statements = await talliedStatements(view, [...ids]);
      const links = await this.linksOutOf(statements.map(({ node }) => node));
      return { statements, links: links.filter(({ toId }) => ids.has(toId)).map(bareLink) };
    }
    const statements = await wholeStatements(view, ids);
    return { statements, links: (await graph.linksFrom(view, ids)).filter(({ toId }) => ids.has(toId)) };
  }

  // By list and by search

  beliefs(request: BeliefsRequest): Promise<Page<StoredBelief>> {
    validate(optionalId, request.documentId, 'documentId');
    validate(optionalId, request.conceptId, 'conceptId');
    validate(optionalId, request.authorId, 'authorId');
    return readPage(
      request,
      lists.beliefList(this.view, request.orderBy, { ...request, visibility: this.visibility }),
    );
  }

  documents(request: PageRequest): Promise<Page<lists.ListedDocument>> {
    return readPage(request, lists.documentList(this.view, this.visibility));
  }

  async statements(request: StatementsRequest): Promise<Page<StoredStatement>> {
    const filter = {
      visibility: this.visibility,
      held: request.held ?? undefined,
      heldAlong: request.heldAlong ?? undefined,
      authorId: validate(optionalId, request.authorId, 'authorId'),
      ids: await this.idsWithin(request),
    };
    return readPage(request, lists.statementList(this.view, filter));
  }

  restorable(request: PageRequest): Promise<Page<Restorable>> {
    return readPage(request, restorableList(this.view, this.visibility, this.view.now));
  }

  async changes(request: ChangesRequest): Promise<Page<history.StoredChange>> {
    const actorId = validate(optionalId, request.actorId, 'actorId');
    const filter = {
      visibility: this.visibility,
      actorId,
      since: validate(optional(instant), request.since, 'since'),
      ids: await this.idsWithin(request),
    };
    return readPage(request, history.changeList(this.view, filter));
  }

  /** The caller must have checked that the viewer may know what this person thinks. */
  opinionsOf(personId: string, request: PageRequest): Promise<Page<lists.StoredOpinion>> {
    return readPage(request, lists.opinionList(this.view, personId, this.visibility));
  }

  /** The candidates, for the caller to rank. The query is in Lucene's syntax, and with none nothing is found. */
  async searchByWords(
    query: string | undefined,
    request: SearchRequest,
  ): Promise<{ id: string; text: string }[]> {
    checkFirst(request.first);
    const ids = await this.idsWithin(request);
    return query === undefined ? [] : candidatesByWords(this.view, query, ids);
  }

  async hitsOf(scores: readonly { id: string; score: number }[]): Promise<Hit[]> {
    const found = await this.withoutHeld().findAll(scores.map(({ id }) => id));
    return scores.flatMap(({ id, score }) => {
      const statement = found.get(id);
      return statement ? { statement, score } : [];
    });
  }

  /** Finds those with a cosine of at least `least`. The vector is asked for once the request has been checked. */
  async searchByMeaning(
    vectorOf: () => Promise<Float32Array | undefined>,
    least: number,
    request: SearchRequest,
  ): Promise<Hit[]> {
    const scope = { first: checkFirst(request.first), ids: await this.idsWithin(request) };
    const vector = await vectorOf();
    const neighbours = vector ? await nearestTo(this.view, vector, least, scope) : [];
    return this.hitsOf(neighbours.map(({ id, score }) => ({ id, score: Math.min(1, score) })));
  }

  // What belongs to a statement

  evidence({ id }: StoredArgument, request: PageRequest): Promise<Page<StoredEvidence>> {
    return readPage(request, {
      order: 'evidence',
      read: (window) => this.view.load(details.evidenceRows, id, window),
      count: () => this.view.load(details.evidenceCounts, id),
    });
  }

  scoreHistory({ id }: StoredBelief, request: PageRequest): Promise<Page<history.StoredScoreChange>> {
    return readPage(request, {
      order: 'history',
      read: (window) => this.view.load(history.scoreRows, id, window),
      count: () => this.view.load(history.scoreCounts, id),
    });
  }

  async conceptIds({ id }: StoredStatement): Promise<string[]> {
    return (await this.view.load(details.conceptIdsOf, id)) ?? [];
  }

  /** The concepts on which expertise counts for it. */
  async subjectConceptIds({ id }: StoredStatement): Promise<string[]> {
    return (await this.view.load(subjectConcepts, id)) ?? [];
  }

  async breakdown({ id }: StoredBelief): Promise<Breakdown> {
    return breakdownOf((await this.view.load(lists.allReasons, id)) ?? [], this.view.now);
  }

  /** One model's figures are stored. Another's are worked out from all that lies beneath the statement. */
  strength({ id, strength }: StatementOutline, model: StrengthModel): number | Promise<number> {
    if (model === DEFAULT_MODEL) return strength;
    return this.view
      .load(scoresBeneath, id, model)
      .then((scores) => scores?.strength ?? Promise.reject(notFound('statement', id)));
  }

  async viewersVote({ id }: StoredArgument): Promise<VoteDirection | undefined> {
    const { personId } = this;
    return personId === undefined ? undefined : this.view.load(details.votesBy, id, { personId });
  }

  async viewersReview({ id }: StoredEvidence): Promise<EvidenceReview | undefined> {
    const { personId } = this;
    return personId === undefined ? undefined : this.view.load(details.reviewsBy, id, { personId });
  }

  async viewersRatings({ id }: StoredArgument): Promise<Partial<Record<ArgumentFigure, number>>> {
    const { personId } = this;
    const ratings = personId === undefined ? [] : await this.view.load(details.ratingsBy, id, { personId });
    return Object.fromEntries(ratings ?? []);
  }

  async viewersQuality({ id }: StoredEvidence): Promise<number | undefined> {
    const { personId } = this;
    return personId === undefined ? undefined : this.view.load(details.qualitiesBy, id, { personId });
  }

  /** Whether anyone but the viewer has built on any of these, which are the viewer's own. */
  async hasOthersContributions(statements: readonly StoredStatement[]): Promise<boolean> {
    const [only, ...others] = statements;
    if (only && others.length === 0)
      return (await this.view.load(details.hasOthersContributions, only.id, this.personId ?? '')) === true;
    return (await this.takenUpAmong(statements)).size > 0;
  }

  /** The ids of those that anyone but the viewer has built on. They must be the viewer's own. */
  async takenUpAmong(statements: readonly { id: string }[]): Promise<Set<string>> {
    const ids = statements.map(({ id }) => id);
    const found = await details.hasOthersContributions(this.view, ids, this.personId ?? '');
    return new Set(ids.filter((id) => found.get(id)));
  }

  isReviewedByOthers({ id }: StoredEvidence): Promise<boolean> {
    return details.reviewedByOthers(this.view, id, this.personId ?? '');
  }

  // For scoring. A hidden statement still divides a PageRank and keeps an argument alive, so these go through it. What
  // they return has figures and ids alone, and an id must go through `find` before anyone is shown it.

  /** The belief and all beneath it. However many questions a request asks of it, that is read once. */
  async scoringInputsBeneath({ id }: StoredBelief): Promise<ScoringInput[]> {
    const beneath = await this.view.require(graph.beneathEach, id);
    if (beneath === 'tooLarge')
      throw limitExceeded('explainStatements', 'What lies beneath the beliefs to be explained');
    return beneath.some((each) => each.id === id) ? beneath : Promise.reject(notFound('belief', id));
  }

  /** The belief with the direct reasons that count, which keep their stored scores. */
  async withDirectReasons({ id }: StoredBelief): Promise<Vertex> {
    const vertices = verticesOf(
      await graph.scoringGraphOf(this.view, await graph.loadStatements(this.view, [id])),
    );
    return vertices.get(id) ?? Promise.reject(notFound('belief', id));
  }

  async hasReasonsHeldAlong({ id }: StoredStatement): Promise<boolean> {
    const [statement] = await graph.loadStatements(this.view, [id]);
    const loaded = await graph.loadStatements(
      this.view,
      statement?.reasons.map(({ fromId }) => fromId) ?? [],
    );
    return loaded.some(({ node }) => node.holdReason === HELD_ALONG);
  }

  /** Their records, with the votes as totals. */
  talliedRecords(
    statements: readonly StoredStatement[],
  ): Promise<(WholeStatement & { totals: VoteTotals })[]> {
    return talliedStatements(
      this.view,
      statements.map(({ id }) => id),
    );
  }

  reviewTotals(ids: readonly string[]): ReturnType<typeof details.reviewTotals> {
    return details.reviewTotals(this.view, ids);
  }

  idsBeneath({ id }: StoredStatement): Promise<Set<string>> {
    return graph.idsBeneath(this.view, [id]);
  }

  /** The arguments at or beneath a statement that would reach no belief once some links have gone, and the others. */
  async orphanedWithout(
    top: StoredStatement,
    isGone: (link: Link) => boolean,
  ): Promise<Record<'orphanIds' | 'survivorIds', string[]>> {
    const beneath = (await graph.walk(this.view, [top.id], 'down')).filter(
      ({ node }) => node.kind === 'ARGUMENT',
    );
    const ids = new Set(beneath.map(({ id }) => id));
    const orphanIds = orphaned(
      ids,
      beneath.flatMap(({ targets }) => targets).filter((link) => !isGone(link)),
    );
    for (const id of orphanIds) ids.delete(id);
    return { orphanIds, survivorIds: [...ids] };
  }

  // For writing. An id is unique among all statements or all evidence, so a hidden one's is taken too.

  takenIds(ids: readonly string[]): Promise<Map<string, details.IdHolder>> {
    return details.takenIds(this.view, ids);
  }

  takenEvidenceIds(
    ids: readonly string[],
  ): Promise<Map<string, Origin & Pick<StoredEvidence, 'argumentId' | 'title'>>> {
    return details.evidenceById(this.view, ids);
  }

  /** Has those of the ids that were merged away. */
  survivorIds(ids: readonly string[]): Promise<Map<string, string>> {
    return graph.survivorIds(this.view, ids);
  }

  /** What an import is matched against: ids, links and fingerprints. */
  document(documentId: string): Promise<StoredDocument> {
    return storedDocument(this.view, documentId);
  }

  /** What people other than the viewer have made of these statements of a document. */
  receptions(documentId: string, ids: readonly string[]): Promise<Map<string, Reception>> {
    return receptions(this.view, ids, { documentId, personId: this.personId ?? '' });
  }

  /** The latest delete that took a statement with this id, while it can be undone. */
  deletionOf(id: string): Promise<Deletion | undefined> {
    return latestDeletion(this.view, id, this.visibility, this.view.now);
  }

  /** Some may lead to what the viewer may not see. */
  async linksOutOf(statements: readonly StoredStatement[]): Promise<Link[]> {
    return (
      await graph.loadStatements(
        this.view,
        statements.map(({ id }) => id),
      )
    ).flatMap(({ targets }) => targets);
  }

  private async idsWithin({ within }: Scoped): Promise<string[] | undefined> {
    const topId = validate(optionalId, within, 'within');
    if (topId === undefined) return undefined;
    const top = await this.find(topId);
    return top ? this.view.require(idsWithinEach, top.id, this.policy) : [];
  }
}

function filterOf(viewer: Viewer | undefined): visible.VisibilityFilter {
  return { personId: viewer?.id, includeHeld: may(viewer, 'moderate') };
}

/** It asks the request as little as it can about its viewer, so that others can be sent the same answer. */
function policyIn(context: RequestContext): visible.VisibilityPolicy {
  return {
    key: 'viewer',
    includesAllHeld: () => context.viewerMay('moderate'),
    includesHeldBy: (authorId) => context.viewerIs(authorId),
    asFilter: () => filterOf(context.viewer),
  };
}

const readers = new WeakMap<RequestContext, DebateReader>();

export function readerOf(context: RequestContext): DebateReader {
  let reader = readers.get(context);
  if (!reader) readers.set(context, (reader = new DebateReader(context, policyIn(context))));
  return reader;
}

/** A reader that sees what a transaction has changed so far. */
export function readerIn(tx: WriteTransaction, viewer: Viewer): DebateReader {
  return new DebateReader({ view: tx }, visible.policyOf(filterOf(viewer)));
}
