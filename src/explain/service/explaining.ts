import type { Call } from '../../api/call.js';
import { type ScoreBasis, scoreOn } from '../../beliefs/core/interpretation.js';
import type { Lifecycle } from '../../beliefs/core/lifecycle.js';
import { networkOf } from '../../beliefs/core/network.js';
import type { Scores } from '../../beliefs/core/score-graph.js';
import type { BeliefScores } from '../../beliefs/core/score-moves.js';
import { ifVisible } from '../../beliefs/service/lookups.js';
import { findStatement } from '../../beliefs/service/reading.js';
import type { StoredBelief, StoredStatement } from '../../beliefs/store/nodes.js';
import { type Neighbourhood, neighbourhoods, scoringGraphOf } from '../../beliefs/store/scoring.js';
import { compareText, required } from '../../common/collections.js';
import { limitExceeded } from '../../common/limits.js';
import { checkFirst } from '../../common/paging.js';
import { denoised } from '../../common/rounding.js';
import type { Steps } from '../../common/steps.js';
import { validate } from '../../common/validation.js';
import type { Runner } from '../../neo4j/database.js';
import { attribute, type Share } from '../core/attribution.js';
import { type Breakpoint, breakpointOf, type Direction } from '../core/breakpoint.js';
import { type Crux, cruxesOf } from '../core/cruxes.js';
import { type Interval, intervalOf } from '../core/interval.js';
import { play, type Scenario, scenarioInput } from '../core/scenario.js';
import { vertexOf } from '../core/scene.js';
import { scenesOf, type StoredScene } from '../store/scenes.js';
import { paced } from './pacing.js';

export interface Moved {
  statement: StoredStatement;
  weightedScore: number;
  strength: number;
  lifecycle: Lifecycle;
}

export interface Outcome extends BeliefScores {
  moved: (request: { first: number }) => Moved[];
}

/** The statements beneath a belief are read once, however many questions a request asks of it. */
async function explain<Value>(
  { reader }: Call,
  beliefId: string,
  question: (scene: StoredScene) => Steps<Value>,
): Promise<Value> {
  const sceneOf = await reader.require(scenesOf, beliefId);
  if (sceneOf === 'tooLarge')
    throw limitExceeded('explainStatements', 'What lies beneath the beliefs to be explained');
  function* steps(cut: () => StoredScene): Steps<Value> {
    return yield* question(cut());
  }
  return paced(reader, steps(sceneOf));
}

/** An id in a scenario means what it would in a mutation: a held statement is unknown, and a merged one its survivor. */
async function resolvedIds(
  call: Call,
  { add = [], change = [], remove = [] }: Scenario,
): Promise<Map<string, string | undefined>> {
  const ids = [...add.map(({ toId }) => toId), ...change.map(({ id }) => id), ...remove];
  return new Map(
    await Promise.all(ids.map(async (id) => [id, (await findStatement(call, id))?.id] as const)),
  );
}

function mostMoved({ viewer }: Call, { nodes }: StoredScene, scores: Map<string, Scores>): Moved[] {
  const moves = [...scores].flatMap(([id, { weightedScore, strength, lifecycle }]) => {
    const statement = ifVisible(viewer, nodes.get(id));
    if (!statement) return [];
    const distance = denoised(
      Math.max(Math.abs(weightedScore - statement.weightedScore), Math.abs(strength - statement.strength)),
    );
    return distance > 0 || lifecycle !== statement.lifecycle
      ? { statement, weightedScore, strength, lifecycle, distance }
      : [];
  });
  return moves.sort((a, b) => b.distance - a.distance || compareText(a.statement.id, b.statement.id));
}

export async function readOutcome(call: Call, beliefId: string, unchecked: unknown): Promise<Outcome> {
  const scenario = validate(scenarioInput, unchecked, 'scenario');
  const ids = await resolvedIds(call, scenario);
  return explain(call, beliefId, function* (scene) {
    const scores = yield* play(scene, scenario, (id) => ids.get(id), call.reader.now);
    // A belief's weighted score is its conclusion score.
    const { weightedScore: conclusionScore, strength } = required(scores, beliefId);
    let moved: Moved[] | undefined;
    return {
      conclusionScore,
      strength,
      moved: ({ first }) => (moved ??= mostMoved(call, scene, scores)).slice(0, checkFirst(first)),
    };
  });
}

export function readCruxes(call: Call, beliefId: string, first: number): Promise<Crux[]> {
  checkFirst(first);
  return explain(call, beliefId, (scene) => cruxesOf(scene, first, call.reader.now));
}

export function readBreakpoint(
  call: Call,
  beliefId: string,
  direction: Direction,
  basis: ScoreBasis,
): Promise<Breakpoint | undefined> {
  return explain(call, beliefId, (scene) => breakpointOf(scene, direction, basis, call.reader.now));
}

export async function readInterval(call: Call, belief: StoredBelief, basis: ScoreBasis): Promise<Interval> {
  if (belief.countedReasons === 0) return { low: 0, high: 100 };
  return explain(call, belief.id, (scene) =>
    intervalOf(scene, basis, scoreOn(basis, belief), call.reader.now),
  );
}

async function neighbourhoodsById(
  runner: Runner,
  ids: readonly string[],
): Promise<Map<string, Neighbourhood>> {
  return new Map((await neighbourhoods(runner, ids)).map((each) => [each.node.id, each]));
}

/** It needs only the stored strengths of the direct reasons. */
export async function readAttribution({ reader }: Call, beliefId: string, first: number): Promise<Share[]> {
  checkFirst(first);
  const network = networkOf(scoringGraphOf([await reader.require(neighbourhoodsById, beliefId)]));
  return (await paced(reader, attribute(vertexOf(network, beliefId), reader.now))).slice(0, first);
}
