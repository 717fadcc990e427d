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

/** The cruxes and the shares of every belief of a debate that is in memory. */
export function explainDebate({ statements, links }: Debate, now: Date): Map<string, Explanation> {
  const sceneOf = scenesIn(byId(statements.map((record) => stage(record, now))), links);
  const explain = (id: string): Explanation => {
    const scene = sceneOf(id);
    const { network, top } = countedNetwork(scene);
    finish(strengthenAll(network, now));
    return { cruxes: finish(cruxesOf(scene, CRUXES, now)), attribution: finish(attribute(top, now)) };
  };
  return new Map(statements.filter(({ kind }) => kind === 'BELIEF').map(({ id }) => [id, explain(id)]));
}
