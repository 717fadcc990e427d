import type { Debate } from '../../beliefs/core/records.js';
import { byId } from '../../common/collections.js';
import { finish } from '../../common/steps.js';
import { attribute, type Share } from './attribution.js';
import { type Crux, cruxesOf } from './cruxes.js';
import { strengthenAll } from './evaluate.js';
import { countedNetwork, scenesIn, stage } from './scene.js';

export interface Explanation {
  cruxes: Crux[];
  attribution: Share[];
}

const CRUXES = 5;

/** Explains any belief of a debate that is in memory. */
export function explainerOf({ statements, links }: Debate, now: Date): (beliefId: string) => Explanation {
  const sceneOf = scenesIn(byId(statements.map((record) => stage(record, now))), links);
  return (beliefId) => {
    const scene = sceneOf(beliefId);
    const { network, top } = countedNetwork(scene);
    finish(strengthenAll(network, now));
    return { cruxes: finish(cruxesOf(scene, CRUXES, now)), attribution: finish(attribute(top, now)) };
  };
}

/** The cruxes and the shares of every belief. */
export function explainDebate(debate: Debate, now: Date): Map<string, Explanation> {
  const explain = explainerOf(debate, now);
  return new Map(
    debate.statements.filter(({ kind }) => kind === 'BELIEF').map(({ id }) => [id, explain(id)]),
  );
}
