import { compareText } from '../../common/collections.js';
import { denoised } from '../../common/rounding.js';
import type { Steps } from '../../common/steps.js';
import { type Vertex, verticesBeneath } from '../../debate/scoring/network.js';
import { standingAt } from '../../debate/scoring/standing.js';
import { strengthAt } from '../../debate/scoring/strength.js';
import { gradientsOf } from './gradients.js';
import { type DebateSlice, solvedNetwork, STEPS } from './slice.js';
import { Supposer, type Swing } from './suppositions.js';

export interface Crux extends Swing {
  id: string;
  gradient: number;
}

/** A statement that moves a standing by fewer points than this is no crux. */
const LEAST_SWING = 1;

/** The statements on whose bases the belief's strength depends most. */
export function* strengthCruxes(slice: DebateSlice, first: number, now: Date): Steps<Crux[]> {
  const semantics = strengthAt(now);
  const counted = yield* solvedNetwork(slice, semantics);
  const size = (gradient: number): number => denoised(Math.abs(gradient));
  const gradients = yield* gradientsOf(counted, now);
  yield gradients.size * STEPS.perTrial;
  const steepest = [...gradients]
    .filter(([vertex]) => vertex !== counted.top)
    .sort(([a, ofA], [b, ofB]) => size(ofB) - size(ofA) || compareText(a.id, b.id))
    .slice(0, first);
  yield gradients.size * STEPS.perTrial;

  const supposer = new Supposer(counted, semantics);
  const cruxes: Crux[] = [];
  // Adding 0 turns a gradient of -0 into 0.
  for (const [vertex, gradient] of steepest)
    cruxes.push({ id: vertex.id, gradient: gradient + 0, ...(yield* supposer.swingOf(vertex)) });
  return cruxes;
}

/** The statements that help the belief by some way up, and those that harm it, the nearest first. One may do both. */
export function sidesBeneath(top: Vertex): Record<'helping' | 'harming', Set<Vertex>> {
  const [helping, harming] = [new Set([top]), new Set<Vertex>()];
  const queue: [Vertex, boolean][] = [[top, true]];
  for (const [{ reasons }, targetHelps] of queue) {
    for (const { source, stance } of reasons) {
      const helps = targetHelps === (stance === 'SUPPORTS');
      const side = helps ? helping : harming;
      if (side.size < side.add(source as Vertex).size) queue.push([source as Vertex, helps]);
    }
  }
  return { helping, harming };
}

function sizeOf({ ifFalse, ifTrue }: Swing): number {
  return denoised(Math.abs(ifTrue - ifFalse));
}

/**
 * The statements whose truth makes the most difference to the belief's standing. Of equal ones, the nearer comes first.
 *
 * Most need not be tried. A statement with one target acts only by moving that target, whose standing stays between
 * 0 and 100. Unless the target is ambivalent, the belief moves one way with it. So the statement's swing is at most
 * its target's, and a branch whose head does not make the list holds nothing that does.
 */
export function* standingCruxes(slice: DebateSlice, first: number, now: Date): Steps<Crux[]> {
  const semantics = standingAt(now);
  const counted = yield* solvedNetwork(slice, semantics);
  const [supposer, { helping, harming }] = [new Supposer(counted, semantics), sidesBeneath(counted.top)];
  const isAmbivalent = (vertex: Vertex): boolean => helping.has(vertex) && harming.has(vertex);
  const cruxes: Crux[] = [];
  const makesTheList = (size: number): boolean => {
    const last = cruxes[first - 1];
    return last ? size > sizeOf(last) : first > 0 && size >= LEAST_SWING;
  };

  // The most that each statement can swing the belief by. A map's iterator visits what is added, nearest first.
  const bounds = new Map<Vertex, number>([[counted.top, Infinity]]);
  for (const [target, targetBound] of bounds) {
    for (const vertex of verticesBeneath(target)) {
      if (bounds.has(vertex)) continue;
      let bound = supposer.targetCount(vertex) === 1 && !isAmbivalent(target) ? targetBound : Infinity;
      if (makesTheList(bound)) {
        const swing = yield* supposer.swingOf(vertex);
        bound = sizeOf(swing);
        if (makesTheList(bound)) {
          const crux = { id: vertex.id, gradient: (swing.ifTrue - swing.ifFalse) / 100, ...swing };
          cruxes.splice(cruxes.findLastIndex((each) => sizeOf(each) >= bound) + 1, 0, crux);
          cruxes.splice(first);
        }
      }
      bounds.set(vertex, bound);
    }
  }
  return cruxes;
}
