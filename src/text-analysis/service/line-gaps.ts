import DataLoader from 'dataloader';
import { required } from '../../common/collections.js';
import { digest } from '../../common/digest.js';
import type { Embedder } from '../../embedding/embedder.js';
import { type ByStrand, gapsOf, type Lenses } from '../core/lenses.js';

/** About 10 MB. */
const REMEMBERED_LINES = 50_000;

/** Measures lines, and remembers those last asked for. A page of statements waits in the queue as one caller. */
export class LineGaps {
  private readonly remembered = new Map<string, ByStrand<number>>();
  private readonly loader = new DataLoader((texts: readonly string[]) => this.measure(texts), {
    cache: false,
  });

  constructor(
    private readonly embedder: Embedder,
    private readonly lenses: Lenses,
    private readonly capacity = REMEMBERED_LINES,
  ) {}

  async of(text: string): Promise<ByStrand<number>> {
    const key = digest(text);
    const gaps = this.remembered.get(key) ?? (await this.loader.load(text));
    // A map keeps the order of insertion, so its first key is the one longest unused.
    this.remembered.delete(key);
    this.remembered.set(key, gaps);
    if (this.remembered.size > this.capacity)
      this.remembered.delete(this.remembered.keys().next().value ?? key);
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
