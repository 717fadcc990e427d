import DataLoader from 'dataloader';
import { LRUCache } from 'lru-cache';
import { required } from '../../common/collections.js';
import { digest } from '../../common/digest.js';
import { object, optional, positiveNumber, textWithin, validate } from '../../common/validation.js';
import { WorkBudget } from '../../common/work-budget.js';
import type { Embedder } from '../../embedding/embedder.js';
import { analysisOf, type TextAnalysis } from '../core/analysis.js';
import { type ByStrand, gapsOf, type Lenses, scoresOf } from '../core/lenses.js';
import { proseOf } from '../core/prose.js';
import { shippedLenses } from './lens-files.js';

const request = object({
  text: textWithin('scanCharacters'),
  factual: optional(positiveNumber),
  felt: optional(positiveNumber),
});

/** For finding its sentences. The model has a thread of its own, and a queue that takes callers in turn. */
const STEPS_PER_CHARACTER = 20;

const gapsByEmbedder = new WeakMap<Embedder, LineGaps>();

/** Reads a text through the shipped lenses. `factual` and `felt` replace their corrections. */
export async function readThreeMind(
  embedder: Embedder,
  input: { text: string; factual?: number | null; felt?: number | null },
  budget = new WorkBudget(),
): Promise<TextAnalysis> {
  const { text, ...corrections } = validate(request, input);
  budget.spend(text.length * STEPS_PER_CHARACTER);
  await budget.pause();
  const lenses = shippedLenses();
  const gaps = gapsByEmbedder.get(embedder) ?? new LineGaps(embedder, lenses);
  gapsByEmbedder.set(embedder, gaps);
  const scored = proseOf(text).map(async (line) => ({
    ...line,
    ...scoresOf(await gaps.of(line.text), lenses, corrections),
  }));
  return analysisOf(await Promise.all(scored));
}

/** About 10 MB. */
const CACHED_LINES = 50_000;

/** Measures lines, with an LRU cache. A page of statements waits in the queue as one caller. */
export class LineGaps {
  private readonly cache: LRUCache<string, ByStrand<number>>;
  private readonly loader = new DataLoader((texts: readonly string[]) => this.measure(texts), {
    cache: false,
  });

  constructor(
    private readonly embedder: Embedder,
    private readonly lenses: Lenses,
    capacity = CACHED_LINES,
  ) {
    this.cache = new LRUCache({ max: capacity });
  }

  async of(text: string): Promise<ByStrand<number>> {
    const key = digest(text);
    const gaps = this.cache.get(key) ?? (await this.loader.load(text));
    this.cache.set(key, gaps);
    return gaps;
  }

  private async measure(texts: readonly string[]): Promise<ByStrand<number>[]> {
    const distinct = [...new Set(texts)];
    const embeddings = await this.embedder.embed(distinct);
    const gaps = new Map(
      embeddings.map((embedding, index) => [distinct[index], gapsOf(embedding, this.lenses)]),
    );
    return texts.map((text) => required(gaps, text));
  }
}
