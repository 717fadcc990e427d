import { sum } from '../../common/collections.js';
import { PublicError } from '../../common/errors.js';
import { clamp } from '../../common/rounding.js';

export type Strand = 'factual' | 'felt';
export type ByStrand<Value> = Record<Strand, Value>;
export type Vector = Float32Array | readonly number[];

export interface Examples<Example> {
  positive: readonly Example[];
  negative: readonly Example[];
}

interface Lens {
  /** The mean of the positive examples minus that of the negative ones. */
  direction: readonly number[];
  /** The mean gap of the negative examples. */
  base: number;
  /** How far the mean gap of the positive examples lies above the base. */
  separation: number;
}

export type Lenses = ByStrand<Lens>;

/** A corrected gap this close to the base scores 0. */
const NOISE = 0.03;

/** One to leave out, and one to measure it against. */
export const LEAST_EXAMPLES = 2;

export function byStrand<Value>(valueOf: (strand: Strand) => Value): ByStrand<Value> {
  return { factual: valueOf('factual'), felt: valueOf('felt') };
}

function dot(a: Vector, b: Vector): number {
  let total = 0;
  for (let index = 0; index < a.length; index++) total += (a[index] ?? 0) * (b[index] ?? 0);
  return total;
}

function centre(vectors: readonly Vector[]): number[] {
  return Array.from(
    vectors[0] ?? [],
    (_, index) => sum(vectors, (vector) => vector[index] ?? 0) / vectors.length,
  );
}

/** The mean similarity of each vector to the others, itself left out. */
function cohesion(vectors: readonly Vector[]): number {
  const [middle, count] = [centre(vectors), vectors.length];
  return sum(vectors, (vector) => (count * dot(vector, middle) - dot(vector, vector)) / (count - 1)) / count;
}

function bakeLens({ positive, negative }: Examples<Vector>): Lens {
  const [towards, away] = [centre(positive), centre(negative)];
  const across = dot(towards, away);
  const base = across - cohesion(negative);
  return {
    direction: towards.map((component, index) => component - (away[index] ?? 0)),
    base,
    separation: cohesion(positive) - across - base,
  };
}

export function bake(examples: ByStrand<Examples<Vector>>): Lenses {
  return checkSeparation(byStrand((strand) => bakeLens(examples[strand])));
}

export function checkSeparation(lenses: Lenses): Lenses {
  const { factual, felt } = byStrand((strand) => lenses[strand].separation);
  if (factual > 0 && felt > 0 && meanSeparation(lenses) > NOISE) return lenses;
  throw new PublicError(
    'BAD_USER_INPUT',
    `The examples separate too little: factual ${factual.toFixed(3)}, felt ${felt.toFixed(3)}. ` +
      `Both must be above 0, and their mean above ${NOISE}. ` +
      'Make the positive examples more alike, and less like the negative ones.',
  );
}

function meanSeparation({ factual, felt }: Lenses): number {
  return (factual.separation + felt.separation) / 2;
}

/** The factors that make both lenses separate equally. */
export function correctionsOf(lenses: Lenses): ByStrand<number> {
  return byStrand((strand) => meanSeparation(lenses) / lenses[strand].separation);
}

/** On each lens, the mean similarity to the positive examples minus that to the negative ones. */
export function gapsOf(embedding: Vector, lenses: Lenses): ByStrand<number> {
  return byStrand((strand) => dot(embedding, lenses[strand].direction));
}

/** A line's scores, from 0 to 1. A given correction replaces the baked one. */
export function scoresOf(
  gaps: ByStrand<number>,
  lenses: Lenses,
  given: Partial<ByStrand<number>> = {},
): ByStrand<number> {
  const baked = correctionsOf(lenses);
  return byStrand((strand) => {
    const corrected = (given[strand] ?? baked[strand]) * (gaps[strand] - lenses[strand].base);
    return clamp((corrected - NOISE) / (meanSeparation(lenses) - NOISE), 0, 1);
  });
}
