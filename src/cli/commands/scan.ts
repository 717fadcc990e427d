import { PublicError } from '../../common/errors.js';
import type { Line } from '../../text-analysis/core/paragraphs.js';
import { proseOf } from '../../text-analysis/core/prose.js';
import { scanLines } from '../../text-analysis/service/batch.js';
import { parseLenses, shippedLenses } from '../../text-analysis/service/lens-files.js';
import { STANDARD_STREAM, withText } from '../files.js';
import { reportLines, type Scan, tableLines } from '../scan-report.js';
import { print, printJson, tell, tellProgress } from '../terminal.js';
import { withEmbedder } from '../with-embedder.js';

interface Options {
  factual?: number;
  felt?: number;
  lenses?: string;
  encoding?: string;
  json?: boolean;
}

export async function run(
  given: string[],
  { factual, felt, lenses: lensPath, encoding, json }: Options,
): Promise<void> {
  if (given.length === 0 && process.stdin.isTTY) {
    throw new PublicError('BAD_USER_INPUT', 'Name a file to scan, or pipe text in.');
  }
  const paths = given.length > 0 ? given : [STANDARD_STREAM];
  const lenses = lensPath
    ? await withText(lensPath, (text) => Promise.resolve(parseLenses(text)))
    : shippedLenses();
  const scans: Scan[] = [];
  await withEmbedder(async (embedder) => {
    for (const path of paths) {
      const lines = await readProse(path, encoding);
      if (!lines) continue;
      const file = path === STANDARD_STREAM ? 'standard input' : path;
      const options = { lenses, corrections: { factual, felt }, progress: tellProgress(file) };
      const scan = { file, ...(await scanLines(embedder, lines, options)) };
      if (json) printJson(scan);
      else scans.push(scan);
    }
  });
  if (scans[0]) print((paths.length === 1 ? reportLines(scans[0]) : tableLines(scans)).join('\n'));
}

/** A file that cannot be read fails the command, but does not stop the others. */
async function readProse(path: string, encoding?: string): Promise<Line[] | undefined> {
  try {
    return await withText(path, (text) => Promise.resolve(proseOf(text)), encoding);
  } catch (error) {
    if (!(error instanceof PublicError)) throw error;
    tell(error.message);
    process.exitCode = 1;
    return undefined;
  }
}
