import type { Lifecycle } from '../../beliefs/core/lifecycle.js';
import { voteWeights } from '../../beliefs/core/merits.js';
import type { Link } from '../../beliefs/core/records.js';
import { nearestBeneath } from '../../beliefs/store/links.js';
import { conditionsOf, type StoredStatement } from '../../beliefs/store/nodes.js';
import { byId } from '../../common/collections.js';
import { LIMITS } from '../../common/limits.js';
import type { Runner } from '../../neo4j/database.js';
import { queriesIn } from '../../neo4j/queries.js';
import { runForRows } from '../../neo4j/rows.js';
import { type Opinions, type Scene, scenesIn, type Staged } from '../core/scene.js';

const cypher = queriesIn('explain', ['staged']);

export interface StoredStaged extends Staged {
  stored: { weightedScore: number; strength: number; lifecycle: Lifecycle };
}

type MeritsRow = [number, number, number, number, number, number, number, number];
type OpinionsRow = [number, number, number, number, number, number, number];
type Row = [
  id: string,
  links: [toId: string, supports: boolean][],
  stored: [weightedScore: number, strength: number, lifecycle: Lifecycle],
  priorOrMerits: number | MeritsRow,
  opinions?: OpinionsRow,
  rarities?: Pick<StoredStatement, 'held' | 'conditions' | 'conditionValidities' | 'otherwiseValidity'>,
];

function ownFiguresOf(row: number | MeritsRow, conditional: boolean): Staged['own'] {
  if (typeof row === 'number') return { kind: 'BELIEF', prior: row };
  const [evidenceStrength, integrity, relevance, impact, evidenceSupport, expertConsensus, credence, since] =
    row;
  return {
    kind: 'ARGUMENT',
    evidenceStrength,
    integrity,
    relevance,
    impact,
    evidenceSupport,
    expertConsensus,
    credence,
    freshSince: new Date(since),
    conditional,
  };
}

function opinionsOf([
  up,
  down,
  upExpertise,
  downExpertise,
  authorExpertise,
  verified,
  disputed,
]: OpinionsRow): Opinions {
  return {
    ...voteWeights({ votes: { up, down, upExpertise, downExpertise }, authorExpertise }),
    verified,
    disputed,
  };
}

function stagedOf([
  id,
  ,
  [weightedScore, strength, lifecycle],
  own,
  opinions,
  rarities = {},
]: Row): StoredStaged {
  const conditions = conditionsOf(rarities);
  return {
    id,
    held: rarities.held,
    own: ownFiguresOf(own, conditions.length > 0),
    opinions: opinions && opinionsOf(opinions),
    conditions,
    otherwiseValidity: rarities.otherwiseValidity,
    stored: { weightedScore, strength, lifecycle },
  };
}

/** Reads what is beneath the beliefs, in their order, and gives `tooLarge` for those that the limit leaves no room for. */
export async function scenesOf(
  runner: Runner,
  beliefIds: readonly string[],
): Promise<Map<string, (() => Scene<StoredStaged>) | 'tooLarge'>> {
  const beneath = await nearestBeneath(runner, beliefIds, LIMITS.explainStatements + 1);
  const ids = new Set<string>();
  const fitting = new Set<string>();
  for (const [beliefId, own] of beneath) {
    if (ids.size + own.filter((id) => !ids.has(id)).length > LIMITS.explainStatements) continue;
    for (const id of own) ids.add(id);
    fitting.add(beliefId);
  }
  const rows = (await runForRows<{ value: Row[] }>(runner, cypher.staged, [...ids])).flatMap(
    ({ value }) => value,
  );
  const links = rows.flatMap(([fromId, leaving]) =>
    leaving.map(([toId, supports]): Link => ({ fromId, toId, stance: supports ? 'SUPPORTS' : 'OPPOSES' })),
  );
  const sceneOf = scenesIn(byId(rows.map(stagedOf)), links);
  return new Map([...beneath.keys()].map((id) => [id, fitting.has(id) ? () => sceneOf(id) : 'tooLarge']));
}
