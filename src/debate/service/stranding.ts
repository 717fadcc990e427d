import type { QueryRunner } from '../../db/database.js';
import type { Link } from '../model/records.js';
import { orphaned } from '../model/topology.js';
import { idsBeneath, linksFrom } from '../store/links.js';
import type { StoredStatement } from '../store/nodes.js';
import { statementsById } from '../store/statements.js';

/** The arguments at or beneath the given statements that would reach no belief once some links have gone, and the others. */
export async function strandedWithout(
  runner: QueryRunner,
  ids: readonly string[],
  isGone: (link: Link) => boolean,
): Promise<{ orphaned: StoredStatement[]; survivorIds: string[] }> {
  const beneath = await statementsById(runner, [...(await idsBeneath(runner, ids))]);
  const argumentIds = new Set(
    [...beneath.values()].filter(({ kind }) => kind === 'ARGUMENT').map(({ id }) => id),
  );
  const links = (await linksFrom(runner, argumentIds)).filter((link) => !isGone(link));
  const lost = new Set(orphaned(argumentIds, links));
  return {
    orphaned: [...lost].flatMap((id) => beneath.get(id) ?? []),
    survivorIds: [...argumentIds].filter((id) => !lost.has(id)),
  };
}
