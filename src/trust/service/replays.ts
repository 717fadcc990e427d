import type { RequestContext } from '../../api/request-context.js';
import { surroundingsOf } from '../../concepts/store/links.js';
import type { QueryRunner } from '../../db/database.js';
import type { GraphView } from '../../db/graph-view.js';
import type { TrustModel } from '../core/models.js';
import { Replay } from '../core/replay.js';
import { SignalGraph } from '../core/signal-graph.js';
import { claimsBy } from '../store/claims.js';
import { trustEvents } from '../store/events.js';

/** Makes a replay of one person's events that has not been played yet. */
type ReplayFactory = (model: TrustModel) => Replay;

/** Two queries for any number of people, which read their events and three hops around them. */
export async function replayFactoriesOf(
  runner: QueryRunner,
  personIds: readonly string[],
): Promise<Map<string, ReplayFactory>> {
  const events = await trustEvents(runner, personIds);
  const conceptIds = new Set([...events.values()].flat().map(({ conceptId }) => conceptId));
  const graph = new SignalGraph(await surroundingsOf(runner, [...conceptIds]));
  return new Map(personIds.map((id) => [id, (model) => new Replay(events.get(id) ?? [], graph, model)]));
}

async function replaysUntil(
  view: GraphView,
  personIds: readonly string[],
  instant: number,
  model: TrustModel,
): Promise<Map<string, Replay>> {
  const replays = new Map<string, Replay>();
  for (const [id, replayBy] of await replayFactoriesOf(view, personIds))
    replays.set(id, await view.budget.runTimeSliced(replayBy(model).playingSteps(instant)));
  return replays;
}

/** A request plays a person's events once, however many of their concepts it asks about. */
export function readReplay(
  { view }: RequestContext,
  personId: string,
  at: Date,
  model: TrustModel,
): Promise<Replay> {
  return view.require(replaysUntil, personId, at.getTime(), model);
}

async function claimsUntil(
  runner: QueryRunner,
  personIds: readonly string[],
  instant: number,
): Promise<Map<string, Map<string, number>>> {
  const claims = await claimsBy(runner, personIds);
  const latestOf = (id: string): Map<string, number> =>
    new Map(
      (claims.get(id) ?? [])
        .filter(({ timestamp }) => timestamp.getTime() <= instant)
        .map(({ conceptId, confidence }) => [conceptId, confidence]),
    );
  return new Map(personIds.map((id) => [id, latestOf(id)]));
}

/** The person's latest claim on each concept. */
export function readClaims(
  { view }: RequestContext,
  personId: string,
  at: Date,
): Promise<Map<string, number>> {
  return view.require(claimsUntil, personId, at.getTime());
}
