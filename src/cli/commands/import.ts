import { basename } from 'node:path';
import type { Command } from 'commander';
import type { Call } from '../../api/call.js';
import { verdictLabel } from '../../beliefs/core/interpretation.js';
import { listBeliefs } from '../../beliefs/service/reading.js';
import { caption } from '../../common/caption.js';
import { groupBy } from '../../common/collections.js';
import { PublicError } from '../../common/errors.js';
import { LIMITS } from '../../common/limits.js';
import { readSummary } from '../../explain/service/explaining.js';
import type { ReadingHints } from '../../transfer/core/learning-file.js';
import { describeCounts, type ImportReport } from '../../transfer/core/report.js';
import { importDocument } from '../../transfer/service/import.js';
import { STANDARD_STREAM, withText } from '../files.js';
import { wording } from '../score-tree.js';
import { print, printJson, tell, tellProgress } from '../terminal.js';
import { asOperator } from '../with-graph.js';

interface Options extends ReadingHints {
  documentId?: string;
  dryRun?: boolean;
  json?: boolean;
}

const VERDICTS_SHOWN = 10;
const BELIEF_CHARACTERS = 160;

function describe({ documentId, format, notes, ...counts }: ImportReport, dryRun?: boolean): string {
  const heading = `${documentId} (${format}): ${describeCounts(counts)}${dryRun ? '. Dry run: nothing was stored' : ''}.`;
  return [heading, ...notes.map((note) => `  ${note}`)].join('\n');
}

/** The verdicts on the document's most debated beliefs, with the ids by which the API finds them. */
async function verdictLines(call: Call, { documentId }: ImportReport): Promise<string[]> {
  const page = await listBeliefs(call, {
    documentId,
    first: LIMITS.pageSize,
    orderBy: 'HIGHEST_SCORE',
    basis: 'STANDING',
  });
  const shown = page.nodes.toSorted((a, b) => b.reasonCount - a.reasonCount).slice(0, VERDICTS_SHOWN);
  const verdicts = await Promise.all(
    shown.map(async (belief) => [
      '',
      caption(wording(belief), BELIEF_CHARACTERS),
      `  Verdict: ${verdictLabel(belief)}`,
      ...(belief.reasonCount > 0 ? [`  ${(await readSummary(call, belief.id)).summary}`] : []),
      `  Id: ${belief.id}`,
    ]),
  );
  const others = (await page.totalCount()) - shown.length;
  const rest = `And ${others.toLocaleString('en')} more: ask the API for beliefs(documentId: ${JSON.stringify(documentId)}).`;
  return [...verdicts.flat(), ...(others > 0 ? ['', rest] : [])];
}

/** Each file is imported whole or not at all, and one that is refused does not stop the others. */
export async function run(paths: string[], options: Options, command: Command): Promise<void> {
  const { dryRun, json } = options;
  const documentIdOf = (path: string): string | undefined =>
    options.documentId ?? (path === STANDARD_STREAM ? undefined : basename(path));
  for (const [documentId, alike] of groupBy(new Set(paths), documentIdOf)) {
    if (alike.length === 1) continue;
    const clash = `${alike.join(' and ')} would both be the document "${documentId ?? ''}", and replace each other`;
    command.error(`error: ${clash}. Import each on its own, with --document-id.`);
  }

  await asOperator(async (call) => {
    for (const path of paths) {
      try {
        const request = { ...options, documentId: documentIdOf(path), progress: tellProgress(path) };
        const report = await withText(path, (content) => importDocument(call, { content, ...request }));
        if (json) printJson(report);
        else print(describe(report, dryRun));
        // Apart from the report, which scripts read.
        if (!json && !dryRun) for (const line of await verdictLines(call, report)) tell(line);
      } catch (error) {
        if (!(error instanceof PublicError)) throw error;
        tell(error.message);
        process.exitCode = 1;
      }
    }
  });
}
