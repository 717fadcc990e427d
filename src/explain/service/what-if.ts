import type { RequestContext } from '../../api/request-context.js';
import { compareText, required } from '../../common/collections.js';
import { badInput } from '../../common/errors.js';
import { reachable } from '../../common/graph.js';
import { checkFirst } from '../../common/paging.js';
import { denoised } from '../../common/rounding.js';
import { validate } from '../../common/validation.js';
import { downwards } from '../../debate/model/topology.js';
import type { StoredBelief, StoredStatement } from '../../debate/nodes.js';
import { type DebateReader, readerOf } from '../../debate/reader.js';
import { type ArgumentFigures, figuresOf } from '../../debate/scoring/figures.js';
import { type BeliefScores, type ScoreBasis, scoreOn } from '../../debate/scoring/interpretation.js';
import type { Lifecycle } from '../../debate/scoring/lifecycle.js';
import type { Vertex } from '../../debate/scoring/network.js';
import type { ScoredGraph } from '../../debate/scoring/score-debate.js';
import { DEFAULT_MODEL } from '../../debate/scoring/strength.js';
import { standingShares } from '../core/attribution.js';
import { type Breakpoint, breakpointOf, type Direction } from '../core/breakpoint.js';
import { standingCruxes } from '../core/cruxes.js';
import { type Interval, intervalOf, WHOLE_RANGE } from '../core/interval.js';
import {
  type EditedSlice,
  type IdResolver,
  type Scenario,
  scenarioInput,
  scoresUnder,
  sliceUnder,
} from '../core/scenario.js';
import { summarize } from '../core/verdict.js';
import { explain, type ExplainedVerdict, opinionsIn, sliceFor, type StoredSlice } from './explaining.js';

type Seen = Pick<ReadonlyMap<string, unknown>, 'has' | 'keys'>;

export interface Moved {
  statement: StoredStatement;
  standing: number;
  weightedScore: number;
  strength: number;
  lifecycle: Lifecycle;
  reasonRank?: number;
  factors?: ArgumentFigures;
}

export interface ScenarioScores extends BeliefScores {
  verdict: ExplainedVerdict;
  removedIds: () => string[];
  moved: (first: number) => Promise<Moved[]>;
  interval: (basis: ScoreBasis) => Promise<Interval>;
  breakpoint: (direction: Direction, basis: ScoreBasis) => Promise<Breakpoint | undefined>;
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
    const [vertex, { intrinsic: stored }] = [scores.get(id), required(statements, id)];
    if (!vertex) return [];
    const distance = denoised(
      Math.max(
        Math.abs(vertex.rank.weightedScore - stored.weightedScore),
        Math.abs(vertex.strength - stored.strength),
        Math.abs(vertex.standing - stored.standing),
      ),
    );
    return distance > 0 || vertex.rank.lifecycle !== stored.lifecycle ? { id, vertex, stored, distance } : [];
  });
  const most = moves.sort((a, b) => b.distance - a.distance || compareText(a.id, b.id)).slice(0, first);
  const found = await reader.findAll(most.map(({ id }) => id));
  return most.map(({ id, vertex, stored }) => {
    // A changed argument has other figures of its own.
    const figures = figuresOf(Object.assign({}, stored, vertex.subject), vertex);
    const ranked = figures.kind === 'ARGUMENT' ? { reasonRank: figures.reasonRank, factors: figures } : {};
    const { standing, weightedScore, strength, lifecycle } = figures;
    return { statement: required(found, id), standing, weightedScore, strength, lifecycle, ...ranked };
  });
}

/** An argument that the scenario adds counts in every figure, but is in no list of statements: it is not stored. */
function verdictUnder(
  context: RequestContext,
  after: EditedSlice,
  top: Vertex,
  seen: Seen,
  at: Date,
): ExplainedVerdict {
  const addedCount = [...after.rewritten.keys()].filter((id) => !seen.has(id)).length;
  const storedAmong = <Item extends { id: string }>(items: Item[], first: number): Item[] =>
    items.filter(({ id }) => seen.has(id)).slice(0, first);
  return {
    standing: top.standing,
    reasonCount: top.reasons.length,
    async summary() {
      const ids = top.reasons.map(({ source }) => source.id).filter((id) => seen.has(id));
      const stored = await readerOf(context).findAll(ids);
      return summarize(top.reasons, (id) => {
        const { title, text } = after.rewritten.get(id)?.record ?? required(stored, id);
        return { title, text, figures: stored.get(id) };
      });
    },
    shares: async (first) => storedAmong(await explain(context, standingShares(top, at)), checkFirst(first)),
    cruxes: async (first) =>
      storedAmong(await explain(context, standingCruxes(after, checkFirst(first) + addedCount, at)), first),
  };
}

export async function readOutcome(
  context: RequestContext,
  belief: StoredBelief,
  unchecked: unknown,
): Promise<ScenarioScores> {
  const scenario = validate(scenarioInput, unchecked, 'scenario');
  const [reader, slice, { now }] = [readerOf(context), await sliceFor(context, belief), context.view];
  const seen = await seenOf(reader, slice);
  const after = await explain(
    context,
    sliceUnder(slice, scenario, await idResolverOf(reader, scenario, seen), now),
  );
  const scores = await explain(context, scoresUnder(after, scenario, now));
  const [top, at] = [required(scores, belief.id), scenario.at ?? now];
  // A belief's weighted score is its conclusion score.
  const figures = { standing: top.standing, conclusionScore: top.rank.weightedScore, strength: top.strength };
  function checked(basis: ScoreBasis): ScoreBasis {
    if (basis === 'STRENGTH' && (scenario.model ?? DEFAULT_MODEL) !== DEFAULT_MODEL)
      throw badInput('basis', `can be STRENGTH only under the model ${DEFAULT_MODEL}`);
    return basis;
  }
  return {
    ...figures,
    verdict: verdictUnder(context, after, top, seen, at),
    removedIds: () => [...seen.keys()].filter((id) => !after.statements.has(id)).sort(compareText),
    moved: (first) => mostMoved(reader, slice, seen, scores, checkFirst(first, 'mapSize')),
    async interval(basis) {
      if (top.reasons.length === 0) return WHOLE_RANGE;
      const opinions = await opinionsIn(reader, slice);
      return explain(context, intervalOf(after, opinions, checked(basis), scoreOn(basis, figures), at));
    },
    async breakpoint(direction, basis) {
      const found = await explain(context, breakpointOf(after, direction, checked(basis), at));
      return found && { ...found, removeIds: found.removeIds.filter((id) => seen.has(id)) };
    },
  };
}
