import { graphOf } from '../../beliefs/core/figures.js';
import type { ScoreBasis } from '../../beliefs/core/interpretation.js';
import { networkOf, type SettledReason } from '../../beliefs/core/network.js';
import { scoringSteps } from '../../beliefs/core/score-graph.js';
import { upwards } from '../../beliefs/core/topology.js';
import { groupBy, required } from '../../common/collections.js';
import { reachable } from '../../common/graph.js';
import type { Steps } from '../../common/steps.js';
import { evaluate, STEPS } from './evaluate.js';
import { goneWith, linksWithout } from './removal.js';
import { type Scene, vertexOf } from './scene.js';

/** Rescores a belief without some of its direct reasons, many times over. */
export interface Trials {
  reasonIds: string[];
  /** Whether removing one reason can change what another is worth. */
  entangled: boolean;
  /** How many statements one trial goes through. */
  size: number;
  scoreWithout(ids: readonly string[]): Steps<number>;
}

/**
 * A branch in which nothing bears on two statements either goes as a whole or keeps its figures. So a trial
 * scores only the belief, the shared statements and what lies between them: in a tree, the belief alone.
 */
export function* trialsOf({ topId, statements, links }: Scene, basis: ScoreBasis, now: Date): Steps<Trials> {
  const all = [...statements.values()];
  const graph = graphOf(all, links);
  yield all.length * STEPS.perPlacing;
  const scores = yield* scoringSteps(graph, now);

  const inner = links.filter(({ toId }) => statements.has(toId));
  const sharedIds = [...groupBy(inner, ({ fromId }) => fromId)].flatMap(([id, leaving]) =>
    leaving.length > 1 ? id : [],
  );
  const live = reachable([topId, ...sharedIds], upwards(inner));
  const liveStatements = all.filter(({ id }) => live.has(id));
  const liveLinks = links.filter(({ fromId }) => live.has(fromId));
  const fixedLinks = graph.links.filter(({ fromId, toId }) => !live.has(fromId) && live.has(toId));
  const fixedIds = new Set(fixedLinks.map(({ fromId }) => fromId));
  const settled = graph.subjects
    .filter(({ id }) => fixedIds.has(id))
    .map((subject): SettledReason => ({ ...subject, ...required(scores, subject.id) }));
  const size = liveStatements.length + settled.length;

  return {
    reasonIds: graph.links.filter(({ toId }) => toId === topId).map(({ fromId }) => fromId),
    entangled: live.size > 1,
    size,
    *scoreWithout(ids) {
      const gone = goneWith(ids, liveLinks, (id) => statements.get(id)?.own.kind === 'ARGUMENT');
      const left = graphOf(
        liveStatements.filter(({ id }) => !gone.has(id)),
        linksWithout(gone, liveLinks),
      );
      const network = networkOf({
        subjects: left.subjects,
        links: [...left.links, ...linksWithout(gone, fixedLinks)],
        settled,
      });
      yield size * STEPS.perTrial;
      return yield* evaluate(network, vertexOf(network, topId), basis, now);
    },
  };
}
