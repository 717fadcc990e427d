import type { Link, Stance } from '../../../../beliefs/core/records.js';
import { PublicError } from '../../../../common/errors.js';
import type { Tally } from '../../tally.js';

export const SCHEME_OF_STANCE = { SUPPORTS: 'RA', OPPOSES: 'CA' } as const satisfies Record<Stance, string>;

export interface Edge {
  fromID?: string;
  toID?: string;
}

/** An RA or CA node, with the statements that lead into it and the nodes that it leads to. */
interface Scheme {
  stance: Stance;
  premises: Set<string>;
  targets: Set<string>;
}

/** Each premise is linked to each conclusion, so a small file could ask for very many links. */
const MAX_LINKS = 1_000_000;

/** The links that the scheme nodes stand for, given the type of every node. */
export function deriveLinks(
  types: ReadonlyMap<string, string>,
  edges: readonly Edge[],
  tally: Tally,
): Link[] {
  const schemes = connectSchemes(types, edges, tally);
  const links: Link[] = [];
  for (const { stance, premises, targets } of schemes.values()) {
    if (premises.size === 0) tally.count('Relations with no premise, skipped');
    else if (targets.size === 0) tally.count('Relations with no conclusion, skipped');
    else if (premises.size > 1) tally.count('Relations with several premises, read as one link from each');
    if (premises.size === 0) continue;

    for (const target of targets) {
      // One step is enough for an undercut of an undercut too: each is aimed at the premises of the next.
      const undercut = schemes.get(target)?.premises;
      if (undercut?.size === 0) tally.count('Relations aimed at a relation with no premise, skipped');
      else if (undercut) tally.count('Relations aimed at another relation, moved to its premises');
      if (links.length + premises.size * (undercut?.size ?? 1) > MAX_LINKS) throw tooManyLinks();
      for (const toId of undercut ?? [target])
        for (const fromId of premises) links.push({ fromId, toId, stance });
    }
  }
  return links;
}

function connectSchemes(
  types: ReadonlyMap<string, string>,
  edges: readonly Edge[],
  tally: Tally,
): Map<string, Scheme> {
  const schemes = new Map<string, Scheme>();
  for (const [id, type] of types) {
    if (!isScheme(type)) continue;
    const stance = type === SCHEME_OF_STANCE.SUPPORTS ? 'SUPPORTS' : 'OPPOSES';
    schemes.set(id, { stance, premises: new Set(), targets: new Set() });
  }
  const connect = (ends: Set<string> | undefined, id: string): void => {
    if (ends?.has(id)) tally.count('Repeated edges, skipped');
    ends?.add(id);
  };
  for (const { fromID, toID } of edges) {
    const [from, to] = [fromID, toID].map((id) => (id === undefined ? undefined : types.get(id)));
    if (fromID === undefined || toID === undefined || from === undefined || to === undefined) {
      tally.count('Edges to or from a node that is not in the file, skipped');
    } else if (fromID === toID) tally.count('Edges from a node to itself, skipped');
    else if (from === 'I' && to === 'I') tally.count('Edges between statements with no relation, skipped');
    else if (from === 'I') connect(schemes.get(toID)?.premises, fromID);
    else if (to === 'I' || isScheme(to)) connect(schemes.get(fromID)?.targets, toID);
  }
  return schemes;
}

export function isScheme(type: string): boolean {
  return type === SCHEME_OF_STANCE.SUPPORTS || type === SCHEME_OF_STANCE.OPPOSES;
}

function tooManyLinks(): PublicError {
  const most = MAX_LINKS.toLocaleString('en');
  return new PublicError('LIMIT_EXCEEDED', `The file's relations make over ${most} links. Split it.`);
}
