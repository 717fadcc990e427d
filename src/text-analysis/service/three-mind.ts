import { object, optional, positiveNumber, textWithin, validate } from '../../common/validation.js';
import type { Embedder } from '../../embedding/embedder.js';
import { readingOf, type TextAnalysis } from '../core/analysis.js';
import { scoresOf } from '../core/lenses.js';
import { proseOf } from '../core/prose.js';
import { shippedLenses } from './lens-files.js';
import { LineGaps } from './line-gaps.js';

const request = object({
  text: textWithin('scanCharacters'),
  factual: optional(positiveNumber),
  felt: optional(positiveNumber),
});

const gapsByEmbedder = new WeakMap<Embedder, LineGaps>();

/** Reads a text through the shipped lenses. `factual` and `felt` replace their corrections. */
export async function readThreeMind(
  embedder: Embedder,
  input: { text: string; factual?: number | null; felt?: number | null },
): Promise<TextAnalysis> {
  const { text, ...corrections } = validate(request, input);
  const lenses = shippedLenses();
  const gaps = gapsByEmbedder.get(embedder) ?? new LineGaps(embedder, lenses);
  gapsByEmbedder.set(embedder, gaps);
  const scored = proseOf(text).map(async (line) => ({
    ...line,
    ...scoresOf(await gaps.of(line.text), lenses, corrections),
  }));
  return readingOf(await Promise.all(scored));
}
