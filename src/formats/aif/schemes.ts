import { groupBy } from '../../common/collections.js';
import { flagsOf, type Link, type LinkFlags, type Stance } from '../../debate/model/records.js';
import type { ImportNotes } from '../import-notes.js';

export const SCHEME_OF_STANCE = { SUPPORTS: 'RA', OPPOSES: 'CA' } as const satisfies Record<Stance, string>;

interface AifEdge {
  fromID?: string;
  toID?: string;
  reasongraph?: Pick<Link, 'unconfirmed'>;
}

/** An RA or CA node, with the statements that lead into it and the nodes that it leads to, each by its edge. */
export interface Scheme {
  id: string;
  stance: Stance;
  /** Those of its links to its targets. */
  flags: LinkFlags;
  /** The fields of a statement that it has under `reasongraph`. */
  fields: Record<string, unknown>;
  premises: Map<string, AifEdge>;
  targets: Map<string, AifEdge>;
}

export function stanceOf(type: string): Stance | undefined {
  if (type === SCHEME_OF_STANCE.SUPPORTS) return 'SUPPORTS';
  return type === SCHEME_OF_STANCE.OPPOSES ? 'OPPOSES' : undefined;
}

/** Fills in the premises and targets of the schemes, given the type of every node. */
export function connectSchemes(
  schemes: ReadonlyMap<string, Scheme>,
  types: ReadonlyMap<string, string>,
  edges: readonly AifEdge[],
  notes: ImportNotes,
): void {
  const connect = (ends: Map<string, AifEdge> | undefined, id: string, edge: AifEdge): void => {
    if (ends?.has(id)) notes.count('Repeated edges, skipped');
    else ends?.set(id, edge);
  };
  for (const edge of edges) {
    const { fromID, toID } = edge;
    const [from, to] = [fromID, toID].map((id) => (id === undefined ? undefined : types.get(id)));
    if (fromID === undefined || toID === undefined || from === undefined || to === undefined) {
      notes.count('Edges to or from a node that is not in the file, skipped');
    } else if (fromID === toID) notes.count('Edges from a node to itself, skipped');
    else if (from === 'I' && to === 'I') notes.count('Edges between statements with no relation, skipped');
    else if (from === 'I') connect(schemes.get(toID)?.premises, fromID, edge);
    else if (to === 'I' || schemes.has(toID)) connect(schemes.get(fromID)?.targets, toID, edge);
  }
}

/** Removes the schemes that lack a premise or a target, and then those that were aimed only at removed ones. */
export function removeIncomplete(schemes: Map<string, Scheme>, notes: ImportNotes): void {
  // One with a text of its own is a statement, whatever its edges.
  const isIncomplete = ({ fields, premises, targets }: Scheme): boolean =>
    fields.text === undefined && (premises.size === 0 || targets.size === 0);
  const aims = [...schemes.values()].flatMap((scheme) =>
    Array.from(scheme.targets.keys(), (targetId) => ({ scheme, targetId })),
  );
  const aimsAt = groupBy(aims, ({ targetId }) => targetId);
  const removed = new Set([...schemes.values()].filter(isIncomplete));
  for (const { premises } of removed) {
    notes.count(`Relations with no ${premises.size === 0 ? 'premise' : 'conclusion'}, skipped`);
  }
  // The loop also visits what it adds to the set.
  for (const { id } of removed) {
    schemes.delete(id);
    for (const { scheme } of aimsAt.get(id) ?? []) {
      if (removed.has(scheme)) continue;
      notes.count('Relations aimed at a skipped relation, skipped');
      scheme.targets.delete(id);
      if (isIncomplete(scheme)) removed.add(scheme);
    }
  }
}

/** The schemes that a link cannot stand for, and that become arguments. */
export function argumentSchemes(schemes: ReadonlyMap<string, Scheme>, notes: ImportNotes): Set<Scheme> {
  const targetIds = new Set([...schemes.values()].flatMap(({ targets }) => [...targets.keys()]));
  const chosen = new Set<Scheme>();
  for (const scheme of schemes.values()) {
    const { id, fields, premises } = scheme;
    const hasFields = Object.keys(fields).length > 0;
    if (hasFields || premises.size > 1 || targetIds.has(id)) chosen.add(scheme);
    if (hasFields) continue;
    if (premises.size > 1) notes.count('Relations with several premises, read as arguments');
    else if (targetIds.has(id)) notes.count('Relations that another relation aims at, read as arguments');
  }
  return chosen;
}

/** The links of a scheme that is an argument: from its premises to it, and from it to its targets. */
export function argumentLinks(scheme: Scheme): Link[] {
  const premiseLinks = Array.from(scheme.premises, ([fromId, { reasongraph }]): Link => ({
    fromId,
    toId: scheme.id,
    stance: 'SUPPORTS',
    ...flagsOf({ ...reasongraph, premise: true }),
  }));
  return [...premiseLinks, ...linksToTargets(scheme, scheme.id)];
}

/** The links of any other scheme: from its one premise to its targets. */
export function directLinks(scheme: Scheme): Link[] {
  return [...scheme.premises].flatMap(([fromId, edge]) => linksToTargets(scheme, fromId, edge));
}

function linksToTargets({ stance, flags, targets }: Scheme, fromId: string, firstEdge?: AifEdge): Link[] {
  return Array.from(targets, ([toId, { reasongraph }]) => {
    const unconfirmed = [flags, firstEdge?.reasongraph, reasongraph].some((each) => each?.unconfirmed);
    return { fromId, toId, stance, ...flagsOf({ premise: flags.premise, unconfirmed }) };
  });
}
