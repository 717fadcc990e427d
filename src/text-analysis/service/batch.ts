// Work for the command line, where a text may be of any length and the lenses may be the user's.

import { chunks, required } from '../../common/collections.js';
import type { Progress } from '../../common/steps.js';
import type { Embedder } from '../../embedding/embedder.js';
import { analysisOf, type TextAnalysis } from '../core/analysis.js';
import { bake, type ByStrand, type Examples, gapsOf, type Lenses, scoresOf } from '../core/lenses.js';
import type { Line } from '../core/paragraphs.js';

const TEXTS_AT_ONCE = 50;

async function* embedEach(
  embedder: Embedder,
  texts: readonly string[],
  progress?: Progress,
): AsyncGenerator<[text: string, embedding: Float32Array]> {
  let done = 0;
  for (const chunk of chunks(texts, TEXTS_AT_ONCE)) {
    for (const embedding of await embedder.embed(chunk)) yield [texts[done++] ?? '', embedding];
    if (done < texts.length) progress?.('lines read', done, texts.length);
  }
}

export async function scanLines(
  embedder: Embedder,
  lines: readonly Line[],
  options: { lenses: Lenses; corrections?: Partial<ByStrand<number>>; progress?: Progress },
): Promise<TextAnalysis> {
  const { lenses, corrections, progress } = options;
  const texts = [...new Set(lines.map(({ text }) => text))];
  const scores = new Map<string, ByStrand<number>>();
  for await (const [text, embedding] of embedEach(embedder, texts, progress)) {
    scores.set(text, scoresOf(gapsOf(embedding, lenses), lenses, corrections));
  }
  return analysisOf(lines.map((line) => ({ ...line, ...required(scores, line.text) })));
}

export async function bakeExamples(
  embedder: Embedder,
  { factual, felt }: ByStrand<Examples<string>>,
  progress?: Progress,
): Promise<Lenses> {
  const texts = new Set([factual, felt].flatMap(({ positive, negative }) => [...positive, ...negative]));
  const embeddings = new Map<string, Float32Array>();
  for await (const entry of embedEach(embedder, [...texts], progress)) embeddings.set(...entry);
  const embedded = ({ positive, negative }: Examples<string>): Examples<Float32Array> => ({
    positive: positive.map((text) => required(embeddings, text)),
    negative: negative.map((text) => required(embeddings, text)),
  });
  return bake({ factual: embedded(factual), felt: embedded(felt) });
}
