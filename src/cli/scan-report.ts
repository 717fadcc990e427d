import { caption, plural } from '../common/text.js';
import type { MindLine, TextAnalysis } from '../text-analysis/core/analysis.js';

export interface Scan extends TextAnalysis {
  file: string;
}

const BOX_WIDTH = 60;
const TEXT_WIDTH = 200;
const LINES_SHOWN = 5;
const FLAG = 'black flag';

/** One file: a box, and then the lines most worth a look. */
export function reportLines(scan: Scan): string[] {
  const { factual, felt, wise, convergenceCount, tensionCount } = scan;
  const counts = [plural(convergenceCount, 'convergence'), plural(tensionCount, 'tension')];
  return [
    ...box([
      [caption(scan.file, BOX_WIDTH), plural(scan.lineCount, 'line')],
      Object.entries({ factual, felt, wise }).map(
        ([name, score]) => name.padEnd(8) + score.toFixed(1).padStart(4),
      ),
      [scan.nudge, [...counts, ...(scan.blackFlag ? [FLAG] : [])].join(', ')],
    ]),
    ...section('Convergences', scan.convergences),
    ...section('Tensions', scan.tensions),
  ];
}

/** Several files: a row each, the name last so that none is cut. */
export function tableLines(scans: readonly Scan[]): string[] {
  const headings = ['factual', 'felt', 'wise', '  lines', 'convergences', 'tensions', FLAG];
  const rows = scans.map((scan) => [
    ...[scan.factual, scan.felt, scan.wise].map((score) => score.toFixed(1)),
    ...[scan.lineCount, scan.convergenceCount, scan.tensionCount].map(String),
    scan.blackFlag ? 'yes' : 'no',
    caption(scan.file, Infinity),
  ]);
  return [[...headings, 'file'], ...rows].map((cells) =>
    cells.map((cell, column) => cell.padStart(headings[column]?.length ?? 0)).join('  '),
  );
}

function box(parts: readonly string[][]): string[] {
  const rule = (left: string, right: string): string => left + '─'.repeat(BOX_WIDTH + 2) + right;
  const framed = parts.flatMap((rows, index) => [
    index === 0 ? rule('┌', '┐') : rule('├', '┤'),
    ...rows.map((row) => `│ ${row.padEnd(BOX_WIDTH)} │`),
  ]);
  return [...framed, rule('└', '┘')];
}

function section(title: string, lines: readonly MindLine[]): string[] {
  if (lines.length === 0) return [];
  const heading = lines.length > LINES_SHOWN ? `${title} (${LINES_SHOWN} of ${lines.length})` : title;
  return ['', heading, ...lines.slice(0, LINES_SHOWN).flatMap(entry)];
}

function entry({ number, text, factual, felt, gap, leans, nudge = '' }: MindLine): string[] {
  const scores = `factual ${factual.toFixed(2)}, felt ${felt.toFixed(2)}`;
  const tension = leans ? `, gap ${gap.toFixed(2)}, leans ${leans.toLowerCase()}. ${nudge}` : '';
  return [`${String(number).padStart(5)}  ${caption(text, TEXT_WIDTH)}`, `       ${scores}${tension}`];
}
