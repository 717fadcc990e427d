import type { Link, LinkFlags, Stance } from '../../debate/model/records.js';
import type { ImportNotes } from '../import-notes.js';
import type { Element, Relation } from './outline.js';

/** The links of the written relations and of the premise-conclusion structures. */
export function deriveLinks(
  elements: readonly Element[],
  written: readonly Relation[],
  notes: ImportNotes,
): Link[] {
  const relations = written.map((relation) => startAtConclusion(relation, notes));
  unflagPremisesOfClaims(relations, elements, notes);
  const attacked = attackedByEach(relations);
  const links: Link[] = [];

  for (const relation of relations) {
    const { type, from, to, flags } = relation;
    const restated = flagsInStructure(relation);
    if (restated) {
      Object.assign(restated, flags);
      notes.count('Relations that a premise-conclusion structure already gives, skipped');
      continue;
    }
    // The argument falls with its premise, so the two attacks are one objection.
    if (type === 'attack' && intersects(attacked.get(from), to.structure?.premises)) {
      notes.count('Attacks on an argument by a statement that attacks its premise, skipped');
      continue;
    }
    links.push(link(from, type === 'support' ? 'SUPPORTS' : 'OPPOSES', to, flags));
    if (type === 'contradiction') links.push(link(to, 'OPPOSES', from, flags));
    if (type === 'contradiction') notes.count('Contradictions, read as opposition both ways');
    if (type === 'undercut') notes.count('Undercuts, read as opposition');
  }
  // Of two links between the same statements the first counts, and a structure says more than a relation.
  return [...elements.flatMap(structureLinks), ...links];
}

function structureLinks(argument: Element): Link[] {
  if (!argument.structure) return [];
  const { premises, conclusion, conclusionFlags } = argument.structure;
  return [
    ...Array.from(premises, ([premise, flags]) =>
      link(premise, 'SUPPORTS', argument, { premise: true, ...flags }),
    ),
    link(argument, 'SUPPORTS', conclusion, conclusionFlags),
  ];
}

/** If a structure already gives this relation, the flags that it has there. */
function flagsInStructure({ type, from, to }: Relation): LinkFlags | undefined {
  if (type !== 'support') return undefined;
  return from.structure?.conclusion === to
    ? from.structure.conclusionFlags
    : to.structure?.premises.get(from);
}

/**
 * A statement that bears on nothing is the claim that the file is about. A premise would turn it into an
 * argument and leave the debate with no belief, so the file must say that it means this.
 */
function unflagPremisesOfClaims(
  relations: readonly Relation[],
  elements: readonly Element[],
  notes: ImportNotes,
): void {
  const claims = new Set(relations.filter(({ flags }) => flags.premise).map(({ to }) => to));
  for (const { from } of relations) claims.delete(from);
  for (const { structure } of elements)
    for (const premise of structure?.premises.keys() ?? []) claims.delete(premise);
  for (const claim of claims) {
    const hasKind = claim.occurrences.some(({ data }) => data.some(([name]) => name === 'kind'));
    if (hasKind || claim.title?.startsWith('<')) claims.delete(claim);
  }
  for (const { to, flags } of relations) {
    if (!flags.premise || !claims.has(to)) continue;
    delete flags.premise;
    notes.count('Premises of a belief, read as plain support');
  }
}

/** In Argdown, an argument that has a conclusion bears on other things through it. */
function startAtConclusion(relation: Relation, notes: ImportNotes): Relation {
  const conclusion = relation.from.structure?.conclusion;
  if (!conclusion || conclusion === relation.to) return relation;
  notes.count('Relations moved from an argument to its conclusion');
  return { ...relation, from: conclusion };
}

function attackedByEach(relations: readonly Relation[]): Map<Element, Set<Element>> {
  const attacked = new Map<Element, Set<Element>>();
  const add = (from: Element, to: Element): unknown =>
    attacked.set(from, (attacked.get(from) ?? new Set()).add(to));
  for (const { type, from, to } of relations) {
    if (type === 'attack' || type === 'contradiction') add(from, to);
    if (type === 'contradiction') add(to, from);
  }
  return attacked;
}

type Elements = Pick<ReadonlySet<Element>, 'size' | 'has' | 'keys'>;

function intersects(a: Elements | undefined, b: Elements | undefined): boolean {
  if (!a || !b) return false;
  return a.size > b.size ? intersects(b, a) : [...a.keys()].some((element) => b.has(element));
}

function link(from: Element, stance: Stance, to: Element, flags: LinkFlags): Link {
  return { fromId: from.id, toId: to.id, stance, ...flags };
}
