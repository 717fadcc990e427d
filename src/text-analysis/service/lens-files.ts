import { readFileSync } from 'node:fs';
import { z } from 'zod';
import { PublicError } from '../../common/errors.js';
import { packagePath } from '../../common/package-path.js';
import { DIMENSIONS } from '../../embedding/embedder.js';
import { MODEL } from '../../embedding/model.js';
import { checkSeparation, LEAST_EXAMPLES, type Lenses } from '../core/lenses.js';

const DECIMALS = 7;

const figure = z.number().min(-4).max(4);
const lens = z.object({ base: figure, separation: figure, direction: z.array(figure).length(DIMENSIONS) });
const bakedFile = z.object({ model: z.literal(MODEL.name), factual: lens, felt: lens });

let shipped: Lenses | undefined;

export function shippedLenses(): Lenses {
  return (shipped ??= parseLenses(readFileSync(packagePath('lenses/baked.json'), 'utf8')));
}

export function parseLenses(text: string): Lenses {
  let file: Lenses;
  try {
    file = bakedFile.parse(JSON.parse(text));
  } catch {
    throw new PublicError(
      'BAD_USER_INPUT',
      'It does not hold baked lenses. Make them with `reasongraph bake`.',
    );
  }
  return checkSeparation({ factual: file.factual, felt: file.felt });
}

export function writeLenses(lenses: Lenses): string {
  const rounded = (_: string, value: unknown): unknown =>
    typeof value === 'number' ? Number(value.toFixed(DECIMALS)) : value;
  return `${JSON.stringify({ model: MODEL.name, ...lenses }, rounded)}\n`;
}

/** One example a line. A repeated one counts once, or it would vouch for itself. */
export function parseExamples(text: string): string[] {
  const lines = new Set(text.split(/[\r\n]/).map((line) => line.trim()));
  const examples = [...lines].filter((line) => line && !line.startsWith('#'));
  if (examples.length >= LEAST_EXAMPLES) return examples;
  throw new PublicError(
    'BAD_USER_INPUT',
    `It needs at least ${LEAST_EXAMPLES} different examples, one a line.`,
  );
}
