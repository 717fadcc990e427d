import { compareText, groupBy } from '../../common/collections.js';
import type { Surroundings } from '../../concepts/core/records.js';

/** A signal weaker than this does nothing. */
export const LEAST_SIGNAL = 0.05;

/** What each hop keeps of a signal, besides its link's strength. No signal is strong enough for a fourth. */
const ATTENUATIONS = [1, 0.5, 0.25];

/** The strongest path from one concept to another. */
export interface Route {
  toId: string;
  /** What is left of a signal of 1. */
  factor: number;
  /** The route as far as the hop before. The first of all leads from a concept to itself. */
  previous?: Route;
}

/** The concepts that a route passes, from its start and without its end. */
export function conceptsAlong(route: Route): string[] {
  const ids: string[] = [];
  for (let step = route.previous; step; step = step.previous) ids.unshift(step.toId);
  return ids;
}

/** The links along which signals travel. Many people's replays can share one. */
export class SignalGraph {
  private readonly linksFrom: Map<string, Surroundings['links'][number][]>;
  private readonly routes = new Map<string, Route[]>();

  constructor(private readonly surroundings: Surroundings) {
    // Sorted, so that of two equally strong routes the same one wins in whatever order the links came.
    const links = surroundings.links.toSorted((a, b) => compareText(a.toId, b.toId));
    this.linksFrom = groupBy(links, ({ fromId }) => fromId);
  }

  dependentCount(id: string): number {
    return this.surroundings.dependentCounts.get(id) ?? 0;
  }

  /** One route to every other concept within reach, the strongest first. */
  routesFrom(id: string): Route[] {
    const routes = this.routes.get(id) ?? this.findRoutes(id);
    this.routes.set(id, routes);
    return routes;
  }

  /** A longer route that is no stronger cannot lead to anything stronger either, so only improvements go on. */
  private findRoutes(startId: string): Route[] {
    const start: Route = { toId: startId, factor: 1 };
    const best = new Map([[startId, start]]);
    let frontier = [start];
    for (const attenuation of ATTENUATIONS) {
      const improved = new Map<string, Route>();
      for (const previous of frontier) {
        for (const { toId, inferenceStrength } of this.linksFrom.get(previous.toId) ?? []) {
          const route = { toId, factor: previous.factor * inferenceStrength * attenuation, previous };
          if (route.factor <= (best.get(toId)?.factor ?? 0)) continue;
          best.set(toId, route);
          improved.set(toId, route);
        }
      }
      frontier = [...improved.values()];
    }
    best.delete(startId);
    return [...best.values()].sort((a, b) => b.factor - a.factor);
  }
}
