// An icicle that grows to the right: a column for each level, and a height that tells how much has been said beneath.
// Every box is high enough for a line of text, so a debate of any size shows its largest branches and sums up the rest.

import { hierarchy, type HierarchyRectangularNode, partition } from 'd3-hierarchy';
import type { Stance } from '../parts/words.js';

/** A statement in the one place where it is drawn: a shared reason goes under the target nearest to the top. */
export interface Branch<Statement> {
  statement: Statement;
  stance?: Stance;
  parent?: Branch<Statement>;
  reasons: Branch<Statement>[];
  /** How many statements it has, itself included. */
  size: number;
}

export function branchesOf<Statement extends { id: string }>(
  statements: readonly Statement[],
  links: readonly { fromId: string; toId: string; stance: Stance }[],
): Map<string, Branch<Statement>> {
  const byId = new Map(statements.map((statement) => [statement.id, statement]));
  const linksTo = new Map<string, (typeof links)[number][]>(statements.map(({ id }) => [id, []]));
  for (const link of links) linksTo.get(link.toId)?.push(link);
  const branches = new Map<string, Branch<Statement>>(
    statements.slice(0, 1).map((statement) => [statement.id, { statement, reasons: [], size: 1 }]),
  );
  // A map's iterator visits what is added, so this goes level by level.
  for (const [id, parent] of branches)
    for (const { fromId, stance } of linksTo.get(id) ?? []) {
      const statement = byId.get(fromId);
      if (!statement || branches.has(fromId)) continue;
      const branch = { statement, stance, parent, reasons: [], size: 1 };
      parent.reasons.push(branch);
      branches.set(fromId, branch);
    }
  for (const { parent, size } of [...branches.values()].reverse()) if (parent) parent.size += size;
  return branches;
}

export interface Box<Statement> {
  branch: Branch<Statement>;
  /** Set if the box stands for these reasons of the branch, for which there is no room. */
  others?: Branch<Statement>[];
  rows: number;
  children: Box<Statement>[];
}

/** How many rows the branch needs to show all its statements within so many columns. */
function rowsNeeded(branch: Branch<unknown>, columns: number): number {
  return columns <= 1
    ? 1
    : Math.max(
        1,
        branch.reasons.reduce((rows, each) => rows + rowsNeeded(each, columns - 1), 0),
      );
}

function boxOf<Statement>(branch: Branch<Statement>, rows: number, columns: number): Box<Statement> {
  if (columns <= 1 || branch.reasons.length === 0) return { branch, rows, children: [] };
  const largest = branch.reasons.toSorted((a, b) => b.size - a.size);
  const shown = largest.length > rows ? largest.slice(0, rows - 1) : largest;
  const others = largest.slice(shown.length);
  const shares = shown.map((each) => ({ each, rows: 1, needed: rowsNeeded(each, columns - 1) }));
  // Each spare row goes to the reason with the most statements to a row, among those that can use one.
  for (let spare = others.length > 0 ? 0 : rows - shown.length; spare > 0; spare--) {
    const [neediest] = shares
      .filter((share) => share.rows < share.needed)
      .sort((a, b) => b.each.size / b.rows - a.each.size / a.rows);
    if (neediest) neediest.rows++;
  }
  const children = shares
    .sort((a, b) => Number(a.each.stance === 'OPPOSES') - Number(b.each.stance === 'OPPOSES'))
    .map((share) => boxOf(share.each, share.rows, columns - 1));
  if (others.length > 0) children.push({ branch, others, rows: 1, children: [] });
  return { branch, rows, children };
}

/** The boxes beneath a branch, with `x` in rows and `y` in columns. The branch itself is column 0. */
export function layOut<Statement>(
  top: Branch<Statement>,
  mostRows: number,
  columns: number,
): HierarchyRectangularNode<Box<Statement>> {
  const rows = Math.min(mostRows, rowsNeeded(top, columns + 1));
  const root = hierarchy(boxOf(top, rows, columns + 1)).sum((box) =>
    box.children.length === 0 ? box.rows : 0,
  );
  return partition<Box<Statement>>().size([rows, root.height + 1])(root);
}
