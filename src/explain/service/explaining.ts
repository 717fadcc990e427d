import type { RequestContext } from '../../api/request-context.js';
import { compareText, required } from '../../common/collections.js';
import { reachable } from '../../common/graph.js';
import { checkFirst } from '../../common/paging.js';
import { denoised } from '../../common/rounding.js';
import type { Steps } from '../../common/steps.js';
import { validate } from '../../common/validation.js';
import type { Link } from '../../debate/model/records.js';
import { downwards } from '../../debate/model/topology.js';
import { fieldOf, type StoredBelief, type StoredStatement } from '../../debate/nodes.js';
import { type DebateReader, readerOf, type ScoringInput } from '../../debate/reader.js';
import { type BeliefScores, type ScoreBasis, scoreOn } from '../../debate/scoring/interpretation.js';
import { voteWeights } from '../../debate/scoring/intrinsic-scores.js';
import type { Lifecycle } from '../../debate/scoring/lifecycle.js';
import type { ScoredGraph } from '../../debate/scoring/score-debate.js';
import { type Share, standingShares, strengthShares } from '../core/attribution.js';
import { type Breakpoint, breakpointOf, type Direction } from '../core/breakpoint.js';
import { type Crux, standingCruxes, strengthCruxes } from '../core/cruxes.js';
import { type Interval, intervalOf, type Opinions } from '../core/interval.js';
import { evaluateScenario, type IdResolver, type Scenario, scenarioInput } from '../core/scenario.js';
import { type DebateSlice, type SliceNode, STEPS } from '../core/slice.js';
import { summarize, type VerdictSummary } from '../core/verdict.js';

type StoredSlice = DebateSlice<SliceNode & { intrinsic: ScoringInput['node'] }>;
type Seen = Pick<ReadonlyMap<string, unknown>, 'has' | 'keys'>;

/** The scores that can be taken apart into cruxes and shares. */
export type GradualBasis = Exclude<ScoreBasis, 'CONCLUSION'>;

export interface Moved {
  statement: StoredStatement;
  standing: number;
  weightedScore: number;
  strength: number;
  lifecycle: Lifecycle;
}

export interface ScenarioScores extends BeliefScores {
  moved: (first: number) => Promise<Moved[]>;
}

export function* sliceOf(topId: string, inputs: readonly ScoringInput[]): Steps<StoredSlice> {
  yield inputs.length * STEPS.perTrial;
  const statements = new Map(
    inputs.map(({ id, node }) => {
      const { held, otherwiseValidity } = node;
      const conditions =
        node.kind === 'ARGUMENT' && node.conditional ? fieldOf(node, 'conditions') : undefined;
      return [id, { id, held, intrinsic: node, stored: node, conditions, otherwiseValidity }];
    }),
  );
  const links: Link[] = [];
  for (const { targets } of inputs) for (const link of targets) links.push(link);
  return { topId, statements, links };
}

function explain<Value>({ budget }: RequestContext, steps: Steps<Value>): Promise<Value> {
  return budget.runTimeSliced(steps, 'explainSteps');
}

/** However many questions a request asks of a belief, its inputs are the same list, and its slice is made once. */
const slices = new WeakMap<readonly ScoringInput[], Promise<StoredSlice>>();

async function sliceFor(context: RequestContext, belief: StoredBelief): Promise<StoredSlice> {
  const inputs = await readerOf(context).scoringInputsBeneath(belief);
  const slice = slices.get(inputs) ?? explain(context, sliceOf(belief.id, inputs));
  slices.set(inputs, slice);
  return slice;
}

/** What the caller sees of a slice: nothing that is hidden, nor what hangs only on that. */
async function seenOf(reader: DebateReader, { topId, statements, links }: StoredSlice): Promise<Seen> {
  const heldIds = [...statements.values()].filter(({ held }) => held).map(({ id }) => id);
  if (heldIds.length === 0) return statements;
  const shown = await reader.findAll(heldIds);
  const hidden = new Set(heldIds.filter((id) => !shown.has(id)));
  return reachable([topId], downwards(links.filter(({ fromId }) => !hidden.has(fromId))));
}

/** An id in a scenario means what it would in a mutation: a held statement is unknown, and a merged one its survivor. */
async function idResolverOf(reader: DebateReader, scenario: Scenario, seen: Seen): Promise<IdResolver> {
  const { add = [], change = [], remove = [], suppose = [] } = scenario;
  const found = await reader.findAll([
    ...add.map(({ toId }) => toId),
    ...[...change, ...suppose].map(({ id }) => id),
    ...remove,
  ]);
  const changed = await reader.talliedRecords(change.flatMap(({ id }) => found.get(id) ?? []));
  const records = new Map(changed.map((each) => [each.record.id, each]));
  return {
    idOf: (given) => [found.get(given)?.id].find((id) => id !== undefined && seen.has(id)),
    recordOf: (id) => required(records, id),
  };
}

async function mostMoved(
  reader: DebateReader,
  { statements }: StoredSlice,
  seen: Seen,
  scores: ScoredGraph,
  first: number,
): Promise<Moved[]> {
  const moves = [...seen.keys()].flatMap((id) => {
    const [figures, { intrinsic: stored }] = [scores.get(id), required(statements, id)];
    if (!figures) return [];
    const [{ weightedScore, lifecycle }, { strength, standing }] = [figures.rank, figures];
    const distance = denoised(
      Math.max(
        Math.abs(weightedScore - stored.weightedScore),
        Math.abs(strength - stored.strength),
        Math.abs(standing - stored.standing),
      ),
    );
    return distance > 0 || lifecycle !== stored.lifecycle
      ? { id, standing, weightedScore, strength, lifecycle, distance }
      : [];
  });
  const most = moves.sort((a, b) => b.distance - a.distance || compareText(a.id, b.id)).slice(0, first);
  return Promise.all(most.map(async (move) => ({ ...move, statement: await reader.get(move.id) })));
}

export async function readOutcome(
  context: RequestContext,
  belief: StoredBelief,
  unchecked: unknown,
): Promise<ScenarioScores> {
  const scenario = validate(scenarioInput, unchecked, 'scenario');
  const [reader, slice] = [readerOf(context), await sliceFor(context, belief)];
  const seen = await seenOf(reader, slice);
  const ids = await idResolverOf(reader, scenario, seen);
  const scores = await explain(context, evaluateScenario(slice, scenario, ids, context.view.now));
  // A belief's weighted score is its conclusion score.
  const { rank, standing, strength } = required(scores, belief.id);
  const moved = (first: number): Promise<Moved[]> =>
    mostMoved(reader, slice, seen, scores, checkFirst(first));
  return { standing, conclusionScore: rank.weightedScore, strength, moved };
}

export async function readCruxes(
  context: RequestContext,
  belief: StoredBelief,
  basis: GradualBasis,
  first: number,
): Promise<Crux[]> {
  checkFirst(first);
  const cruxesOf = basis === 'STANDING' ? standingCruxes : strengthCruxes;
  return explain(context, cruxesOf(await sliceFor(context, belief), first, context.view.now));
}

export async function readBreakpoint(
  context: RequestContext,
  belief: StoredBelief,
  direction: Direction,
  basis: ScoreBasis,
): Promise<Breakpoint | undefined> {
  return explain(context, breakpointOf(await sliceFor(context, belief), direction, basis, context.view.now));
}

async function opinionsIn(reader: DebateReader, { statements }: StoredSlice): Promise<Map<string, Opinions>> {
  const reviews = await reader.reviewTotals([...statements.keys()]);
  const opinions = new Map<string, Opinions>();
  for (const { id, intrinsic } of statements.values()) {
    if (intrinsic.kind === 'BELIEF') continue;
    const {
      upVotes: up,
      downVotes: down,
      upExpertise = 0,
      downExpertise = 0,
      authorExpertise = 0,
    } = intrinsic;
    const weights = voteWeights({ votes: { up, down, upExpertise, downExpertise }, authorExpertise });
    opinions.set(id, { ...weights, verified: 0, disputed: 0, ...reviews.get(id) });
  }
  return opinions;
}

export async function readInterval(
  context: RequestContext,
  belief: StoredBelief,
  basis: ScoreBasis,
): Promise<Interval> {
  if ((basis === 'STANDING' ? belief.reasonCount : belief.countedReasons) === 0) return { low: 0, high: 100 };
  const slice = await sliceFor(context, belief);
  const opinions = await opinionsIn(readerOf(context), slice);
  return explain(context, intervalOf(slice, opinions, basis, scoreOn(basis, belief), context.view.now));
}

export async function readShares(
  context: RequestContext,
  belief: StoredBelief,
  basis: GradualBasis,
  first: number,
): Promise<Share[]> {
  checkFirst(first);
  const sharesOf = basis === 'STANDING' ? standingShares : strengthShares;
  const vertex = await readerOf(context).withDirectReasons(belief);
  return (await explain(context, sharesOf(vertex, context.view.now))).slice(0, first);
}

export async function readSummary(context: RequestContext, belief: StoredBelief): Promise<VerdictSummary> {
  const reader = readerOf(context);
  const { reasons } = await reader.withDirectReasons(belief);
  const statements = await reader.findAll(reasons.map(({ source }) => source.id));
  return summarize(reasons, (id) => {
    const statement = required(statements, id);
    return { title: statement.title, text: statement.text, figures: statement };
  });
}
