import { mean } from '../../common/collections.js';
import { denoised } from '../../common/rounding.js';
import { type ByStrand, byStrand } from './lenses.js';
import type { Line } from './paragraphs.js';

export type Lean = 'FACTUAL' | 'FELT';

export interface MindLine extends Line, ByStrand<number> {
  wise: number;
  gap: number;
  /** Set on a tension only, as is the nudge. */
  leans?: Lean;
  nudge?: string;
}

export interface TextAnalysis extends ByStrand<number> {
  wise: number;
  blackFlag: boolean;
  nudge: string;
  lineCount: number;
  convergenceCount: number;
  tensionCount: number;
  lines: MindLine[];
  /** The wisest first. */
  convergences: MindLine[];
  /** The widest gap first. */
  tensions: MindLine[];
}

const SCALE = 10;
const STRONG = 0.5;
const TENSION_GAP = 0.3;
const BLACK_FLAG = { factualAbove: 5, feltFrom: 1.5, feltTo: 3.5 };
/** Below this on both, a document is neither. */
const FAINT = 2;

const QUESTIONS: Record<Lean, string> = {
  FACTUAL: 'What does this mean to someone?',
  FELT: 'What evidence supports this?',
};

function isStrong(score: number): boolean {
  return denoised(score) >= STRONG;
}

function leanOf({ factual, felt }: ByStrand<number>): Lean {
  return factual > felt ? 'FACTUAL' : 'FELT';
}

function describeLine(line: Line & ByStrand<number>): MindLine {
  const { factual, felt } = line;
  const described = { ...line, wise: Math.min(factual, felt), gap: Math.abs(factual - felt) };
  const isTension = isStrong(factual) !== isStrong(felt) && denoised(described.gap) >= TENSION_GAP;
  return isTension ? { ...described, leans: leanOf(line), nudge: QUESTIONS[leanOf(line)] } : described;
}

function raisesBlackFlag({ factual, felt }: ByStrand<number>): boolean {
  const { factualAbove, feltFrom, feltTo } = BLACK_FLAG;
  return denoised(factual) > factualAbove && denoised(felt) >= feltFrom && denoised(felt) <= feltTo;
}

function nudgeFor(scores: ByStrand<number>): string {
  const { factual, felt } = scores;
  if (raisesBlackFlag(scores)) return 'Much fact and a little feeling: check the tension lines.';
  if (Math.max(factual, felt) < FAINT) return 'What is claimed here, and why does it matter?';
  if (isStrong(Math.min(factual, felt) / SCALE)) return 'Fact and feeling are both here. Do they meet?';
  return QUESTIONS[leanOf(scores)];
}

/** What scored lines say of their document. */
export function analysisOf(scored: readonly (Line & ByStrand<number>)[]): TextAnalysis {
  const lines = scored.map(describeLine);
  const scores = byStrand((strand) => SCALE * (mean(lines, (line) => line[strand]) ?? 0));
  const convergences = lines.filter(({ wise }) => isStrong(wise)).sort((a, b) => b.wise - a.wise);
  const tensions = lines.filter(({ leans }) => leans).sort((a, b) => b.gap - a.gap);
  return {
    ...scores,
    wise: Math.min(scores.factual, scores.felt),
    blackFlag: raisesBlackFlag(scores),
    nudge: nudgeFor(scores),
    lineCount: lines.length,
    convergenceCount: convergences.length,
    tensionCount: tensions.length,
    lines,
    convergences,
    tensions,
  };
}
