import { linksFrom, nearestBeneath } from '../../beliefs/store/links.js';
import type { StoredStatement } from '../../beliefs/store/nodes.js';
import { talliedStatements } from '../../beliefs/store/scoring.js';
import { LIMITS } from '../../common/limits.js';
import type { Runner } from '../../neo4j/database.js';
import { type Scene, scenesIn } from '../core/scene.js';

export interface StoredScene extends Scene {
  /** The stored figures, of this scene and of those that were read with it. */
  nodes: ReadonlyMap<string, StoredStatement>;
}

/** Reads what is beneath the beliefs, in their order, and gives `tooLarge` for those that the limit leaves no room for. */
export async function scenesOf(
  runner: Runner,
  beliefIds: readonly string[],
): Promise<Map<string, (() => StoredScene) | 'tooLarge'>> {
  const beneath = await nearestBeneath(runner, beliefIds, LIMITS.explainStatements + 1);
  const ids = new Set<string>();
  const fitting = new Set<string>();
  for (const [beliefId, own] of beneath) {
    if (ids.size + own.filter((id) => !ids.has(id)).length > LIMITS.explainStatements) continue;
    for (const id of own) ids.add(id);
    fitting.add(beliefId);
  }
  const [statements, links] = await Promise.all([talliedStatements(runner, ids), linksFrom(runner, ids)]);
  const nodes = new Map(statements.map(({ node }) => [node.id, node]));
  const sceneOf = scenesIn(new Map(statements.map((each) => [each.record.id, each])), links);
  return new Map(
    [...beneath.keys()].map((id) => [id, fitting.has(id) ? () => ({ ...sceneOf(id), nodes }) : 'tooLarge']),
  );
}
