import { join } from 'node:path';
import { correctionsOf, type Examples, type Strand } from '../../text-analysis/core/lenses.js';
import { bakeExamples } from '../../text-analysis/service/batch.js';
import { parseExamples, writeLenses } from '../../text-analysis/service/lens-files.js';
import { STANDARD_STREAM, withOutput, withText } from '../files.js';
import { print, tell, tellProgress } from '../terminal.js';
import { withEmbedder } from '../with-embedder.js';

async function readExamples(folder: string, strand: Strand): Promise<Examples<string>> {
  const read = (side: string): Promise<string[]> =>
    withText(join(folder, `${strand}-${side}.txt`), (text) => Promise.resolve(parseExamples(text)));
  return { positive: await read('pos'), negative: await read('neg') };
}

export async function run(
  folder: string,
  { output = join(folder, 'baked.json') }: { output?: string },
): Promise<void> {
  const examples = {
    factual: await readExamples(folder, 'factual'),
    felt: await readExamples(folder, 'felt'),
  };
  const lenses = await withEmbedder((embedder) => bakeExamples(embedder, examples, tellProgress(folder)));
  await withOutput(output, (save) => save([writeLenses(lenses)]));

  const report = output === STANDARD_STREAM ? tell : print;
  for (const strand of ['factual', 'felt'] as const) {
    const { positive, negative } = examples[strand];
    report(
      `${strand}: separation ${lenses[strand].separation.toFixed(3)}, correction ${correctionsOf(lenses)[strand].toFixed(3)}, ` +
        `from ${positive.length} positive and ${negative.length} negative examples`,
    );
  }
  if (output !== STANDARD_STREAM) tell(`Wrote ${output}. Give it to scan with --lenses.`);
}
