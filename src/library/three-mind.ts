import { badInput } from '../common/errors.js';
import { DIMENSIONS } from '../embedding/embedder.js';
import { analysisOf, type TextAnalysis } from '../text-analysis/core/analysis.js';
import { gapsOf, scoresOf, type Vector } from '../text-analysis/core/lenses.js';
import { proseOf } from '../text-analysis/core/prose.js';
import { shippedLenses } from '../text-analysis/service/lens-files.js';

/** Gives each sentence's embedding, of length 1, by all-MiniLM-L6-v2, the model that the lenses were made with. */
export type Embed = (sentences: string[]) => Promise<readonly Vector[]>;

/** How factual and how felt a text is. */
export async function scoreThreeMind(text: string, embed: Embed): Promise<TextAnalysis> {
  const [lines, lenses] = [proseOf(text), shippedLenses()];
  const vectors = await embed(lines.map((line) => line.text));
  return analysisOf(
    lines.map((line, index) => {
      const vector = vectors[index];
      if (vector?.length !== DIMENSIONS)
        throw badInput('embed', `must give ${DIMENSIONS} numbers for each sentence`);
      return { ...line, ...scoresOf(gapsOf(vector, lenses), lenses) };
    }),
  );
}
