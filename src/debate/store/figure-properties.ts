import { whole } from '../../common/rounding.js';
import type { Properties } from '../nodes.js';
import type { ArgumentFigures, BeliefFigures, Figures } from '../scoring/figures.js';
import { isStale, staleFrom } from '../scoring/health.js';
import { interpret, levelOf } from '../scoring/interpretation.js';
import type { EvidenceFigures } from '../scoring/intrinsic-figures.js';

type StatementFigureName = keyof BeliefFigures | keyof ArgumentFigures | 'agesAt' | 'standingCaption';
type EvidenceFigureName = keyof Omit<EvidenceFigures, 'id'>;
type FigureName = StatementFigureName | EvidenceFigureName;

/** Every computed property of a statement. A count is stored as an integer. */
export const STATEMENT_FIGURES: Record<StatementFigureName, 'count' | 'other'> = {
  kind: 'other',
  prior: 'other',
  coherence: 'other',
  linkage: 'other',
  importance: 'other',
  upVotes: 'count',
  downVotes: 'count',
  upExpertise: 'other',
  downExpertise: 'other',
  evidenceStrength: 'other',
  integrity: 'other',
  relevance: 'other',
  impact: 'other',
  evidenceSupport: 'other',
  expertConsensus: 'other',
  credence: 'other',
  standingBase: 'other',
  mostVerified: 'count',
  backers: 'count',
  authored: 'other',
  freshSince: 'other',
  agesAt: 'other',
  conditional: 'other',
  resistance: 'other',
  networkPosition: 'other',
  pageRank: 'other',
  reasonRank: 'other',
  lifecycle: 'other',
  weightedScore: 'other',
  conclusionScore: 'other',
  countedReasons: 'count',
  reasonCount: 'count',
  standing: 'other',
  standingCaption: 'other',
  strength: 'other',
  converged: 'other',
  circular: 'other',
  cycle: 'other',
  firstPassScore: 'other',
  firstPassLifecycle: 'other',
};

const FIGURES: Record<FigureName, 'count' | 'other'> = {
  ...STATEMENT_FIGURES,
  quality: 'other',
  verified: 'count',
  disputed: 'count',
  credibility: 'other',
  repeated: 'other',
};

const FIGURE_NAMES = Object.keys(FIGURES) as FigureName[];

type Computed = Partial<Record<FigureName, unknown>>;

/** Neo4j Browser's captions can neither round a number nor choose a word, so this is stored ready to show. */
function standingCaptionOf(figures: Figures): string {
  if (figures.kind === 'ARGUMENT') return String(whole(figures.standing));
  const { level, score } = interpret(figures.standing);
  return levelOf(figures) ? `${level} ${score}` : 'No reasons yet';
}

/** Adds the standing's caption, and the instant at which time alone will change the scores, if that is still to come. */
export function storedFiguresOf(figures: Figures, now: Date): Computed {
  const agesAt =
    figures.kind === 'ARGUMENT' && !isStale(figures, now) ? staleFrom(figures.freshSince) : undefined;
  return Object.assign({}, figures, { agesAt, standingCaption: standingCaptionOf(figures) });
}

function isSame(stored: unknown, computed: unknown, tolerance: number): boolean {
  if (typeof stored === 'number' && typeof computed === 'number')
    return Math.abs(stored - computed) <= tolerance;
  if (stored instanceof Date && computed instanceof Date) return stored.getTime() === computed.getTime();
  return stored === computed;
}

/** The properties to set so that a node has the computed figures, or undefined if it has them already. */
export function movedFigures(stored: Computed, computed: Computed, tolerance = 0): Properties | undefined {
  let moved: Properties | undefined;
  for (const name of FIGURE_NAMES) {
    const value = computed[name];
    if (isSame(stored[name], value, tolerance)) continue;
    (moved ??= {})[name] = FIGURES[name] === 'count' && typeof value === 'number' ? BigInt(value) : value;
  }
  return moved;
}
