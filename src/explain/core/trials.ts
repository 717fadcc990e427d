import type { ScoreBasis } from '../../beliefs/core/interpretation.js';
import {
  groupsOf,
  type SettledReason,
  settledReason,
  type Vertex,
  verticesOf,
} from '../../beliefs/core/network.js';
import { scoringSteps } from '../../beliefs/core/score-graph.js';
import { countedLinks, upwards } from '../../beliefs/core/topology.js';
import { groupBy, required } from '../../common/collections.js';
import { reachable } from '../../common/graph.js';
import type { Steps } from '../../common/steps.js';
import { evaluate, STEPS } from './evaluate.js';
import { goneWith, linksWithout } from './removal.js';
import type { Scene } from './scene.js';

/** Rescores a belief without some of its direct reasons, many times over. */
export interface Trials {
  reasonIds: string[];
  /** Whether removing one reason can change what another is worth. */
  entangled: boolean;
  /** How many statements one trial goes through. */
  size: number;
  scoreWithout(ids: readonly string[]): Steps<number>;
}

function settledAs({ id, subject, supportedCount, standing, strength, converged }: Vertex): SettledReason {
  return settledReason(id, subject, { ...standing, strength, converged }, supportedCount);
}

/**
 * A branch in which nothing bears on two statements either goes as a whole or keeps its figures. So a trial
 * scores only the belief, the shared statements and what lies between them: in a tree, the belief alone.
 */
export function* trialsOf({ topId, statements, links }: Scene, basis: ScoreBasis, now: Date): Steps<Trials> {
  const all = [...statements.values()];
  yield all.length * STEPS.perPlacing;
  const scored = yield* scoringSteps({ statements: all, links }, now);

  const inner = links.filter(({ toId }) => statements.has(toId));
  const sharedIds = [...groupBy(inner, ({ fromId }) => fromId)].flatMap(([id, leaving]) =>
    leaving.length > 1 ? id : [],
  );
  const live = reachable([topId, ...sharedIds], upwards(inner));
  const liveStatements = all.filter(({ id }) => live.has(id));
  const liveLinks = links.filter(({ fromId }) => live.has(fromId));
  const counted = countedLinks(all, inner);
  const fixedLinks = counted.filter(({ fromId, toId }) => !live.has(fromId) && live.has(toId));
  const settled = fixedLinks.map(({ fromId }) => settledAs(required(scored, fromId)));
  const size = liveStatements.length + settled.length;

  return {
    reasonIds: counted.filter(({ toId }) => toId === topId).map(({ fromId }) => fromId),
    entangled: live.size > 1,
    size,
    *scoreWithout(ids) {
      const gone = goneWith(ids, liveLinks, (id) => statements.get(id)?.own.kind === 'ARGUMENT');
      const vertices = verticesOf({
        statements: liveStatements.filter(({ id }) => !gone.has(id)),
        links: linksWithout(gone, [...liveLinks, ...fixedLinks]),
        settled,
      });
      yield size * STEPS.perTrial;
      return yield* evaluate(groupsOf(vertices), required(vertices, topId), basis, now);
    },
  };
}
