import { groupBy, required } from '../../common/collections.js';
import { reachable } from '../../common/graph.js';
import type { Steps } from '../../common/steps.js';
import type { Link } from '../../debate/model/records.js';
import { countedLinks, goneWith, linksWithout, upwards } from '../../debate/model/topology.js';
import type { ScoreBasis } from '../../debate/scoring/interpretation.js';
import { groupsOf, settledSource, verticesOf } from '../../debate/scoring/network.js';
import { scoringSteps } from '../../debate/scoring/score-debate.js';
import { type DebateSlice, evaluate, STEPS } from './slice.js';

/** Rescores a belief without some of its direct reasons, many times over. */
export interface Trials {
  /** The links from its direct reasons. */
  reasons: Link[];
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
export function* trialsOf(
  { topId, statements, links }: DebateSlice,
  basis: ScoreBasis,
  now: Date,
): Steps<Trials> {
  const all = [...statements.values()];
  yield all.length * STEPS.perPlacing;
  const scored = yield* scoringSteps({ statements: all, links }, now);

  const inner = links.filter(({ toId }) => statements.has(toId));
  const sharedIds = [...groupBy(inner, ({ fromId }) => fromId)].flatMap(([id, { length }]) =>
    length > 1 ? id : [],
  );
  const live = reachable([topId, ...sharedIds], upwards(inner));
  const liveStatements = all.filter(({ id }) => live.has(id));
  const liveLinks = links.filter(({ fromId }) => live.has(fromId));
  const counted = countedLinks(all, inner);
  const fixedLinks = counted.filter(({ fromId, toId }) => !live.has(fromId) && live.has(toId));
  const leaving = groupBy(links, ({ fromId }) => fromId);
  const settled = fixedLinks.map(({ fromId }) => {
    const { subject, rank, strength, standing, converged } = required(scored, fromId);
    return settledSource(
      fromId,
      subject,
      { ...rank, strength, standing, converged },
      required(leaving, fromId),
    );
  });
  const size = liveStatements.length + settled.length;

  return {
    reasons: counted.filter(({ toId }) => toId === topId),
    entangled: live.size > 1,
    size,
    *scoreWithout(ids) {
      const gone = goneWith(ids, liveLinks, (id) => statements.get(id)?.intrinsic.kind === 'ARGUMENT');
      const vertices = verticesOf({
        statements: liveStatements.filter(({ id }) => !gone.has(id)),
        links: linksWithout(gone, [...liveLinks, ...fixedLinks]),
        settled,
      });
      yield size * STEPS.perTrial;
      const top = required(vertices, topId);
      return yield* evaluate({ network: groupsOf([top]), top }, basis, now);
    },
  };
}
