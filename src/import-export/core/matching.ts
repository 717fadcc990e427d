import { byId, groupBy } from '../../common/collections.js';
import { digest } from '../../common/digest.js';
import { connectedGroups } from '../../common/graph.js';
import type { Link } from '../../debate/model/records.js';
import { downwards } from '../../debate/model/topology.js';

/** What a statement of a document can be recognised by. */
export interface Fingerprints {
  id: string;
  sourceKey?: string;
  sourceText?: string;
}

export interface FingerprintedGraph {
  statements: readonly Fingerprints[];
  links: readonly Link[];
}

interface Candidate extends Fingerprints {
  /** A fingerprint of its text and of all beneath it. */
  shape: string;
  parents: Link[];
}

/** The statements from the top down. */
function candidatesOf({ statements, links }: FingerprintedGraph): Candidate[] {
  const records = byId(statements);
  const [linksFrom, linksTo] = [groupBy(links, ({ fromId }) => fromId), groupBy(links, ({ toId }) => toId)];
  const candidates = new Map<string, Candidate>();
  for (const group of connectedGroups(records.keys(), downwards(links))) {
    // The members of a cycle are shaped together, so each sees only the reasons outside it.
    const shaped = group.flatMap((id) => {
      const own = records.get(id);
      const beneath = (linksTo.get(id) ?? []).map(
        ({ fromId, stance }) => stance + (candidates.get(fromId)?.shape ?? ''),
      );
      return own
        ? { ...own, shape: digest([own.sourceText, beneath.sort()]), parents: linksFrom.get(id) ?? [] }
        : [];
    });
    for (const candidate of shaped) candidates.set(candidate.id, candidate);
  }
  return [...candidates.values()].reverse();
}

/**
 * Finds which stored statement each statement of an edited file is: by its explicit id or title, else by its text,
 * never by its position. Where texts repeat, what they bear on and what bears on them tells them apart.
 */
export function matchStatements(file: FingerprintedGraph, stored: FingerprintedGraph): Map<string, string> {
  const matches = new Map<string, string>();
  let [unmatched, unclaimed] = [candidatesOf(file), candidatesOf(stored)];

  type Mark = (candidate: Candidate, storedIdOf: (id: string) => string | undefined) => string | undefined;
  function matchBy(markOf: Mark): void {
    const byMark = groupBy(unclaimed, (candidate) => markOf(candidate, (id) => id));
    unmatched = unmatched.filter((candidate) => {
      const mark = markOf(candidate, (id) => matches.get(id));
      const match = mark === undefined ? undefined : byMark.get(mark)?.pop();
      if (match) matches.set(candidate.id, match.id);
      return !match;
    });
    unclaimed = [...byMark.values()].flat();
  }
  const placeOf: Mark = ({ parents }, storedIdOf) =>
    JSON.stringify(parents.map(({ toId, stance }) => `${stance} ${storedIdOf(toId) ?? ''}`).sort());

  matchBy(({ sourceKey }) => sourceKey);
  const sides = [unmatched, unclaimed].map((side) => groupBy(side, ({ sourceText }) => sourceText));
  matchBy(({ sourceText }) =>
    sides.every((side) => side.get(sourceText)?.length === 1) ? sourceText : undefined,
  );
  matchBy((candidate, storedIdOf) => JSON.stringify([candidate.shape, placeOf(candidate, storedIdOf)]));
  matchBy((candidate, storedIdOf) => JSON.stringify([candidate.sourceText, placeOf(candidate, storedIdOf)]));
  matchBy(({ shape }) => shape);
  matchBy(({ sourceText }) => sourceText);
  return matches;
}
