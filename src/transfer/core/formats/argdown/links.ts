import type { Link, Stance } from '../../../../beliefs/core/records.js';
import type { Tally } from '../../tally.js';
import type { Element, Relation } from './outline.js';

/** The links of the written relations and of the premise-conclusion structures. */
export function deriveLinks(
  elements: readonly Element[],
  written: readonly Relation[],
  tally: Tally,
): Link[] {
  const relations = written.map((relation) => startAtConclusion(relation, tally));
  const attacked = attackedByEach(relations);
  const links: Link[] = [];

  for (const argument of elements) {
    if (!argument.structure) continue;
    for (const premise of argument.structure.premises) links.push(link(premise, 'SUPPORTS', argument));
    links.push(link(argument, 'SUPPORTS', argument.structure.conclusion));
  }
  for (const { type, from, to } of relations) {
    if (type === 'support' && (from.structure?.conclusion === to || to.structure?.premises.has(from))) {
      tally.count('Relations that a premise-conclusion structure already gives, skipped');
      continue;
    }
    // The attack on the premise spells out the one on the argument: it is one objection.
    if (type === 'attack' && intersects(attacked.get(from), to.structure?.premises)) {
      tally.count('Attacks on an argument by a statement that attacks its premise, skipped');
      continue;
    }
    links.push(link(from, type === 'support' ? 'SUPPORTS' : 'OPPOSES', to));
    if (type === 'contradiction') links.push(link(to, 'OPPOSES', from));
    if (type === 'contradiction') tally.count('Contradictions, read as opposition both ways');
    if (type === 'undercut') tally.count('Undercuts, read as opposition');
  }
  return links;
}

/** In Argdown, an argument that has a conclusion bears on other things through it. */
function startAtConclusion(relation: Relation, tally: Tally): Relation {
  const conclusion = relation.from.structure?.conclusion;
  if (!conclusion || conclusion === relation.to) return relation;
  tally.count('Relations moved from an argument to its conclusion');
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
