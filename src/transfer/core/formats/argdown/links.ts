import type { Link, Stance } from '../../../../beliefs/core/records.js';
import type { Notes } from './notes.js';
import type { Element, Relation } from './outline.js';

/** The links of the written relations and of the premise-conclusion structures. */
export function deriveLinks(
  elements: readonly Element[],
  written: readonly Relation[],
  notes: Notes,
): Link[] {
  const relations = written.map((relation) => startAtConclusion(relation, notes));
  const attacked = attackedByEach(relations);
  const links: Link[] = [];

  for (const argument of elements) {
    if (!argument.structure) continue;
    for (const premise of argument.structure.premises) links.push(link(premise, 'SUPPORTS', argument));
    links.push(link(argument, 'SUPPORTS', argument.structure.conclusion));
  }
  for (const { type, from, to } of relations) {
    if (type === 'support' && (from.structure?.conclusion === to || to.structure?.premises.has(from))) {
      notes.add('restatedSupport');
      continue;
    }
    // The attack on the premise spells out the one on the argument: it is one objection.
    if (type === 'attack' && intersects(attacked.get(from), to.structure?.premises)) {
      notes.add('sketchedAttack');
      continue;
    }
    links.push(link(from, type === 'support' ? 'SUPPORTS' : 'OPPOSES', to));
    if (type === 'contradiction') links.push(link(to, 'OPPOSES', from));
    if (type === 'contradiction' || type === 'undercut') notes.add(type);
  }
  return links;
}

/** In Argdown, an argument that has a conclusion bears on other things through it. */
function startAtConclusion(relation: Relation, notes: Notes): Relation {
  const conclusion = relation.from.structure?.conclusion;
  if (!conclusion || conclusion === relation.to) return relation;
  notes.add('movedToConclusion');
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

function intersects(a: ReadonlySet<Element> | undefined, b: ReadonlySet<Element> | undefined): boolean {
  if (!a || !b) return false;
  return a.size > b.size ? intersects(b, a) : [...a].some((element) => b.has(element));
}

function link(from: Element, stance: Stance, to: Element): Link {
  return { fromId: from.id, toId: to.id, stance };
}
