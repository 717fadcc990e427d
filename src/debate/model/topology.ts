import { compareText, groupBy } from '../../common/collections.js';
import { connectedGroups, reachable } from '../../common/graph.js';
import type { Link } from './records.js';

type Neighbours = (id: string) => string[];

export function endsOf(links: readonly Link[]): string[] {
  return links.flatMap(({ fromId, toId }) => [fromId, toId]);
}

/** The arguments that have a premise among the links. */
export function idsWithPremises(links: readonly Link[]): Set<string> {
  return new Set(links.filter(({ premise }) => premise).map(({ toId }) => toId));
}

/** The links that count in scores: a held statement bears on nothing. */
export function countedLinks(
  statements: readonly { id: string; held?: boolean }[],
  links: readonly Link[],
): Link[] {
  const heldIds = new Set(statements.filter(({ held }) => held).map(({ id }) => id));
  return links.filter(({ fromId }) => !heldIds.has(fromId));
}

/** Looks up the reasons of a statement. */
export function downwards(links: readonly Link[]): Neighbours {
  const byTarget = groupBy(links, ({ toId }) => toId);
  return (id) => byTarget.get(id)?.map(({ fromId }) => fromId) ?? [];
}

/** Looks up what a statement bears on. */
export function upwards(links: readonly Link[]): Neighbours {
  const bySource = groupBy(links, ({ fromId }) => fromId);
  return (id) => bySource.get(id)?.map(({ toId }) => toId) ?? [];
}

/** The statements that bear on nothing, and the members of each cycle that bears on nothing outside itself. */
export function roots(ids: Iterable<string>, links: readonly Link[]): Set<string> {
  const above = upwards(links);
  const isRoot = (group: string[]): boolean => {
    const members = new Set(group);
    return group.every((id) => above(id).every((parent) => members.has(parent)));
  };
  return new Set(connectedGroups(ids, above).filter(isRoot).flat());
}

/**
 * Those of the candidates that reach no anchor by way of the links. A statement that is not a candidate
 * is an anchor, so the candidates should be the arguments that a removal may have cut off.
 */
export function orphaned(candidates: ReadonlySet<string>, links: readonly Link[]): string[] {
  const anchors = links.map(({ toId }) => toId).filter((id) => !candidates.has(id));
  const anchored = reachable(anchors, downwards(links));
  return [...candidates].filter((id) => !anchored.has(id));
}

/** Finds the shortest way down from any of the tops to a statement, both ends included. Ties go by id. */
export function waysDown(topIds: readonly string[], links: readonly Link[]): (id: string) => string[] {
  const beneath = downwards(links);
  const cameFrom = new Map<string, string | undefined>(
    topIds.toSorted(compareText).map((id) => [id, undefined]),
  );
  for (const id of cameFrom.keys()) {
    for (const reason of beneath(id).sort(compareText)) if (!cameFrom.has(reason)) cameFrom.set(reason, id);
  }
  return (id) => {
    const way: string[] = [];
    for (let step: string | undefined = id; step !== undefined; step = cameFrom.get(step)) way.push(step);
    return way.reverse();
  };
}

/** The statements that deleting some would take: those, and the arguments beneath them that then reach no belief. */
export function goneWith(
  removedIds: Iterable<string>,
  links: readonly Link[],
  isArgument: (id: string) => boolean,
): Set<string> {
  const gone = new Set(removedIds);
  if (gone.size === 0) return gone;
  const candidates = new Set(
    [...reachable(gone, downwards(links))].filter((id) => !gone.has(id) && isArgument(id)),
  );
  const remaining = links.filter(({ fromId, toId }) => candidates.has(fromId) && !gone.has(toId));
  for (const id of orphaned(candidates, remaining)) gone.add(id);
  return gone;
}

export function linksWithout<Kept extends Link>(gone: ReadonlySet<string>, links: readonly Kept[]): Kept[] {
  return links.filter(({ fromId, toId }) => !gone.has(fromId) && !gone.has(toId));
}

/** For each statement that is to go, the nearest ones above it that stay. */
export function nearestSurvivors(goneIds: readonly string[], links: readonly Link[]): Map<string, string[]> {
  const [gone, above] = [new Set(goneIds), upwards(links)];
  const survivors = new Map<string, string[]>();
  for (const group of connectedGroups(goneIds, (id) => above(id).filter((each) => gone.has(each)))) {
    const ids = new Set(
      group.flatMap(above).flatMap((id) => (gone.has(id) ? (survivors.get(id) ?? []) : id)),
    );
    for (const id of group) survivors.set(id, [...ids]);
  }
  return survivors;
}
