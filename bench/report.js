import { cpus, totalmem } from 'node:os';

const rounded = (figure) => (typeof figure === 'number' ? Number(figure.toPrecision(3)) : figure);
const roundAll = (row) =>
  Object.fromEntries(Object.entries(row).map(([name, figure]) => [name, rounded(figure)]));

function comparisonRow({ ours, theirs, ratio, goal }) {
  const sideOf = ({ perSecond, p50, p99 }) =>
    `${rounded(perSecond)}/s, p50 ${rounded(p50)}, p99 ${rounded(p99)} ms`;
  return {
    ours: sideOf(ours),
    theirs: sideOf(theirs),
    ratio: rounded(ratio),
    goal: goal ?? 'none',
    met: goal ? ratio >= goal : '',
  };
}

/** One table for the benchmarks, and one for each other kind of figure. */
export function printReport(report) {
  console.log(
    `${cpus().length} × ${cpus()[0]?.model}, ${Math.round(totalmem() / 2 ** 30)} GB, Node ${process.version}`,
  );
  const tables = new Map();
  for (const [name, figures] of Object.entries(report)) {
    const row = figures.theirs ? comparisonRow(figures) : roundAll(figures);
    const columns = Object.keys(row).join();
    tables.set(columns, { ...tables.get(columns), [name]: row });
  }
  for (const table of tables.values()) console.table(table);
}
