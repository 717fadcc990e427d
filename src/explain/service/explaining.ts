import type { RequestContext } from '../../api/request-context.js';
import { chunks, required } from '../../common/collections.js';
import { checkFirst } from '../../common/paging.js';
import type { Steps } from '../../common/steps.js';
import { ownWorkError } from '../../debate/commands/rules.js';
import type { Link } from '../../debate/model/records.js';
import { fieldOf, type StoredBelief } from '../../debate/nodes.js';
import { type DebateReader, readerOf, type ScoringInput } from '../../debate/reader.js';
import { type ScoreBasis, scoreOn } from '../../debate/scoring/interpretation.js';
import { voteWeights } from '../../debate/scoring/intrinsic-scores.js';
import { type Share, standingShares, strengthShares } from '../core/attribution.js';
import { type Breakpoint, breakpointOf, type Direction } from '../core/breakpoint.js';
import { type Crux, standingCruxes, strengthCruxes } from '../core/cruxes.js';
import { type Interval, intervalOf, type Opinions, WHOLE_RANGE } from '../core/interval.js';
import { type DebateSlice, type SliceNode, STEPS } from '../core/slice.js';
import { summarize, type VerdictSummary } from '../core/verdict.js';
import { type VoteImpact, voteImpactsIn } from '../core/vote-impact.js';

export type StoredSlice = DebateSlice<SliceNode & { intrinsic: ScoringInput['node'] }>;

/** The scores that can be taken apart into cruxes and shares. */
type GradualBasis = Exclude<ScoreBasis, 'CONCLUSION'>;

/** A belief's verdict, as it is or in a scenario. Each part is worked out only if it is asked for. */
export interface ExplainedVerdict {
  standing: number;
  reasonCount: number;
  summary: () => Promise<VerdictSummary>;
  shares: (first: number) => Promise<Share[]>;
  cruxes: (first: number) => Promise<Crux[]>;
}

const IMPACTS_PER_LOOKUP = 100;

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

export function explain<Value>({ budget }: RequestContext, steps: Steps<Value>): Promise<Value> {
  return budget.runTimeSliced(steps, 'explainSteps');
}

/** However many questions a request asks of a belief, its inputs are the same list, and its slice is made once. */
const slices = new WeakMap<readonly ScoringInput[], Promise<StoredSlice>>();

export async function sliceFor(context: RequestContext, belief: StoredBelief): Promise<StoredSlice> {
  const inputs = await readerOf(context).scoringInputsBeneath(belief);
  const slice = slices.get(inputs) ?? explain(context, sliceOf(belief.id, inputs));
  slices.set(inputs, slice);
  return slice;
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

export async function opinionsIn(
  reader: DebateReader,
  { statements }: StoredSlice,
): Promise<Map<string, Opinions>> {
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
  if ((basis === 'STANDING' ? belief.reasonCount : belief.countedReasons) === 0) return WHOLE_RANGE;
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

export function verdictOn(context: RequestContext, belief: StoredBelief): ExplainedVerdict {
  return {
    standing: belief.standing,
    reasonCount: belief.reasonCount,
    summary: () => readSummary(context, belief),
    shares: (first) => readShares(context, belief, 'STANDING', first),
    cruxes: (first) => readCruxes(context, belief, 'STANDING', first),
  };
}

/** Leaves out what the caller has voted on, and what they may not vote on because they wrote it. */
export async function readVoteImpacts(
  context: RequestContext,
  belief: StoredBelief,
  first: number,
): Promise<VoteImpact[]> {
  checkFirst(first);
  const [reader, { viewer }] = [readerOf(context), context];
  const impacts = await explain(context, voteImpactsIn(await sliceFor(context, belief), context.view.now));
  const isOpenToViewer = async ({ id }: VoteImpact): Promise<boolean> => {
    const argument = await reader.findArgument(id);
    if (!argument || (viewer && ownWorkError(viewer, argument))) return false;
    return (await reader.viewersVote(argument)) === undefined;
  };
  const open: VoteImpact[] = [];
  for (const part of chunks(impacts, IMPACTS_PER_LOOKUP)) {
    if (open.length >= first) break;
    const flags = await Promise.all(part.map(isOpenToViewer));
    open.push(...part.filter((_, place) => flags[place]));
  }
  return open.slice(0, first);
}
