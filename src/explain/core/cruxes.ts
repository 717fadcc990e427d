import { type Network, verticesBeneath, type Vertex } from '../../beliefs/core/network.js';
import { DEFAULT_MODEL } from '../../beliefs/core/strength-models.js';
import { baseOf, strengthen } from '../../beliefs/core/strength.js';
import { append, compareText } from '../../common/collections.js';
import { connectedGroups } from '../../common/graph.js';
import { denoised } from '../../common/rounding.js';
import type { Steps } from '../../common/steps.js';
import { STEPS, strengthenAll } from './evaluate.js';
import { gradientsOf } from './gradients.js';
import { countedNetwork, type Scene } from './scene.js';

export interface Crux {
  id: string;
  gradient: number;
  ifFalse: number;
  ifTrue: number;
}

/** Finds the groups at and above a vertex, in the order in which they are scored. */
function ancestryIn(network: Network): (vertex: Vertex) => Network {
  const targets = new Map<Vertex, Vertex[]>();
  for (const target of network.flat())
    for (const reason of verticesBeneath(target)) append(targets, reason, target);
  return (vertex) => connectedGroups([vertex], (each) => targets.get(each) ?? []).reverse();
}

/** The statements on whose bases the belief's strength depends most. */
export function* cruxesOf(scene: Scene, first: number, now: Date): Steps<Crux[]> {
  const { network, top } = countedNetwork(scene);
  yield scene.statements.size * STEPS.perPlacing;
  yield* strengthenAll(network, now);
  const size = (gradient: number): number => denoised(Math.abs(gradient));
  const steepest = [...(yield* gradientsOf(network, top, now))]
    .filter(([vertex]) => vertex !== top)
    .sort(([a, ofA], [b, ofB]) => size(ofB) - size(ofA) || compareText(a.id, b.id))
    .slice(0, first);

  const ancestryOf = ancestryIn(network);
  const cruxes: Crux[] = [];
  for (const [crux, gradient] of steepest) {
    const ancestry = ancestryOf(crux);
    function* strengthWith(base?: number): Steps<number> {
      yield* strengthen(
        ancestry,
        DEFAULT_MODEL,
        (vertex) => (vertex === crux ? base : undefined) ?? baseOf(vertex.subject, now),
      );
      return top.strength;
    }
    // Adding 0 turns a gradient of -0 into 0.
    cruxes.push({
      id: crux.id,
      gradient: gradient + 0,
      ifFalse: yield* strengthWith(0),
      ifTrue: yield* strengthWith(1),
    });
    // Puts the strengths back for the next crux.
    yield* strengthWith();
  }
  return cruxes;
}
