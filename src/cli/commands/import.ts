import { basename } from 'node:path';
import type { Command } from 'commander';
import type { RequestContext } from '../../api/request-context.js';
import { groupBy } from '../../common/collections.js';
import { PublicError } from '../../common/errors.js';
import { LIMITS } from '../../common/limits.js';
import { caption } from '../../common/text.js';
import { readerOf } from '../../debate/reader.js';
import { verdictLabel } from '../../debate/scoring/interpretation.js';
import { readSummary } from '../../explain/service/explaining.js';
import type { ReadingHints } from '../../formats/learning/learning-file.js';
import { describeCounts, type ImportReport } from '../../import-export/core/report.js';
import { importDocument } from '../../import-export/service/import.js';
import { STANDARD_STREAM, withText } from '../files.js';
import { wording } from '../score-tree.js';
import { print, printJson, tell, tellProgress } from '../terminal.js';
import { asOperator } from '../with-graph.js';

interface Options extends ReadingHints {
  documentId?: string;
  space?: string;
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
async function verdictLines(context: RequestContext, { documentId }: ImportReport): Promise<string[]> {
  const page = await readerOf(context).beliefs({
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
      ...(belief.reasonCount > 0 ? [`  ${(await readSummary(context, belief)).summary}`] : []),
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

  await asOperator(async (context) => {
    for (const path of paths) {
      try {
        const request = { ...options, documentId: documentIdOf(path), progress: tellProgress(path) };
        const report = await withText(path, (content) => importDocument(context, { content, ...request }));
        if (json) printJson(report);
        else print(describe(report, dryRun));
        // Apart from the report, which scripts read.
        if (!json && !dryRun) for (const line of await verdictLines(context, report)) tell(line);
      } catch (error) {
        if (!(error instanceof PublicError)) throw error;
        tell(error.message);
        process.exitCode = 1;
      }
    }
  }, options.space);
}
