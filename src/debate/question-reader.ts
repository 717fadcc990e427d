import { notFound } from '../common/errors.js';
import { type Page, type PageRequest, type Position, readPage, type Row } from '../common/paging.js';
import { id as anId, validate } from '../common/validation.js';
import type { GraphView } from '../db/graph-view.js';
import type { StoredBelief, StoredDecision, StoredQuestion } from './nodes.js';
import { loadByAnyId } from './store/graph.js';
import * as store from './store/questions.js';
import type { VisibilityFilter } from './store/visibility.js';

interface QuestionsRequest extends PageRequest {
  isDecided?: boolean;
  /** For what only their options' scores can tell. */
  isWanted?: (question: StoredQuestion) => boolean;
}

/** A decision's report as it was stored, with the statements in it that must not be shown. */
interface KeptReport {
  /** JSON. */
  content: string;
  heldIds: string[];
  /** Those that were held when they were deleted. */
  sealedIds: string[];
}

const QUESTIONS_PER_SCAN = 200;

/** The part of the reader that reads questions and decisions. A question has only the options that the viewer may see. */
export class QuestionReader {
  constructor(
    private readonly view: GraphView,
    private readonly visibility: VisibilityFilter,
  ) {}

  find(id: string): Promise<StoredQuestion | undefined> {
    return this.view.load(store.questionsById, validate(anId, id, 'id'), { visibility: this.visibility });
  }

  async get(id: string): Promise<StoredQuestion> {
    return (await this.find(id)) ?? Promise.reject(notFound('question', id));
  }

  findAll(ids: readonly string[]): Promise<Map<string, StoredQuestion>> {
    return store.questionsById(this.view, ids, { visibility: this.visibility });
  }

  /** The questions that it is an option of, the newest first. */
  async answeredBy({ id }: StoredBelief): Promise<StoredQuestion[]> {
    const ids = (await this.view.load(store.questionIdsOf, id)) ?? [];
    return (await Promise.all(ids.map((each) => this.find(each)))).filter(
      (question) => question !== undefined,
    );
  }

  ofDocument(documentId: string): Promise<StoredQuestion[]> {
    return store.questionsOfDocument(this.view, documentId, this.visibility);
  }

  /** The newest first. */
  page({ isDecided, isWanted, ...request }: QuestionsRequest): Promise<Page<StoredQuestion>> {
    const filter = { visibility: this.visibility, isDecided };
    return readPage(request, {
      order: 'questions',
      read: (window) =>
        isWanted
          ? this.scan(filter, isWanted, window.after, window.limit)
          : store.questionRows(this.view, filter, window),
      count: async () =>
        isWanted ? (await this.scan(filter, isWanted)).length : store.questionCount(this.view, filter),
    });
  }

  async all(): Promise<StoredQuestion[]> {
    return (await this.scan({ visibility: this.visibility, isDecided: undefined }, () => true)).map(
      ({ node }) => node,
    );
  }

  /** The latest first. */
  async decisions({ id }: StoredQuestion, first = Number.MAX_SAFE_INTEGER): Promise<StoredDecision[]> {
    return (await this.view.load(store.decisionsOf, id, { first })) ?? [];
  }

  findDecision(id: string): Promise<StoredDecision | undefined> {
    return this.view.load(store.decisionsById, id);
  }

  async getDecision(id: string): Promise<StoredDecision> {
    return (await this.findDecision(id)) ?? Promise.reject(notFound('decision', id));
  }

  findDecisions(ids: readonly string[]): Promise<Map<string, StoredDecision>> {
    return store.decisionsById(this.view, ids);
  }

  async reportOf({ id }: StoredDecision): Promise<KeptReport> {
    const stored = await this.view.load(store.reportsById, id);
    if (!stored) throw notFound('decision', id);
    const quoted = await loadByAnyId(this.view, stored.quotedIds);
    const heldIds = stored.quotedIds.filter((quotedId) => quoted.get(quotedId)?.held);
    return { content: stored.content, heldIds, sealedIds: stored.sealedIds };
  }

  private async scan(
    filter: store.QuestionFilter,
    isWanted: (question: StoredQuestion) => boolean,
    start?: Position,
    most = Infinity,
  ): Promise<Row<StoredQuestion>[]> {
    const found: Row<StoredQuestion>[] = [];
    for (let after = start; found.length < most;) {
      const rows = await store.questionRows(this.view, filter, { after, limit: QUESTIONS_PER_SCAN });
      found.push(...rows.filter(({ node }) => isWanted(node)));
      const last = rows[QUESTIONS_PER_SCAN - 1];
      if (!last) break;
      after = { key: last.key, id: last.node.id };
    }
    return found.slice(0, most);
  }
}
