import { basename } from 'node:path';
import type { Command } from 'commander';
import type { RequestContext } from '../../api/request-context.js';
import { groupBy } from '../../common/collections.js';
import { PublicError } from '../../common/errors.js';
import { LIMITS } from '../../common/limits.js';
import { caption, plural } from '../../common/text.js';
import { DEFAULT_SPACE } from '../../db/space.js';
import { readerOf } from '../../debate/reader.js';
import { verdictLabel } from '../../debate/scoring/interpretation.js';
import { readSummary } from '../../explain/service/explaining.js';
import type { ReadingHints } from '../../formats/learning/learning-file.js';
import { describeCounts, type ImportReport } from '../../import-export/core/report.js';
import { importDocument } from '../../import-export/service/import.js';
import { originOf } from '../addresses.js';
import { withDocument } from '../documents.js';
import { STANDARD_STREAM } from '../files.js';
import { wording } from '../score-tree.js';
import { print, printJson, tell, tellProgress } from '../terminal.js';
import { asOperator } from '../with-graph.js';

interface Options extends ReadingHints {
  documentId?: string;
  space?: string;
  url?: string;
  encoding?: string;
  replace?: boolean;
  dryRun?: boolean;
  json?: boolean;
}

const VERDICTS_SHOWN = 10;
const REWORDINGS_SHOWN = 20;
const BELIEF_CHARACTERS = 160;

function describe({ documentId, format, notes, ...counts }: ImportReport, dryRun?: boolean): string {
  const heading = `${documentId} (${format}): ${describeCounts(counts)}${dryRun ? '. Dry run: nothing was stored' : ''}.`;
  return [heading, ...notes.map((note) => `  ${note}`)].join('\n');
}

function andMore(count: number): string {
  return `And ${count.toLocaleString('en')} more: --json lists them all.`;
}

function warningLines({ reworded }: ImportReport, dryRun?: boolean): string[] {
  if (reworded.length === 0) return [];
  const lines = reworded
    .slice(0, REWORDINGS_SHOWN)
    .flatMap(({ statementId, before, after, stanceChanged }) => [
      `  ${statementId}${stanceChanged ? ', now on the other side' : ''}`,
      `    Was: ${caption(before, BELIEF_CHARACTERS)}`,
      ...(before === after ? [] : [`    Now: ${caption(after, BELIEF_CHARACTERS)}`]),
    ]);
  const others = reworded.length - REWORDINGS_SHOWN;
  return [
    `Warning: this ${dryRun ? 'would change' : 'has changed'} ${plural(reworded.length, 'statement')} that others have voted on or replied to. Their votes and replies stay.`,
    ...lines,
    ...(others > 0 ? [`  ${andMore(others)}`] : []),
    '  A new claim needs a title of its own, and another debate needs another --document-id.',
  ];
}

type Addresses = (beliefId: string) => string;

function addressesIn({ space }: RequestContext, url: string | undefined): Addresses {
  const explorer = `${originOf(url)}${space.id === DEFAULT_SPACE.id ? '' : `/spaces/${space.id}`}`;
  return (id) => `${explorer}/debate?${new URLSearchParams({ id }).toString()}`;
}

/** All the document's beliefs, for scripts. */
async function beliefsOf(
  context: RequestContext,
  { documentId }: ImportReport,
  addressOf: Addresses,
): Promise<object[]> {
  const { statements } = await readerOf(context).document(documentId);
  return statements.filter(({ kind }) => kind === 'BELIEF').map(({ id }) => ({ id, address: addressOf(id) }));
}

/** The document's questions, and the verdicts on its most debated beliefs, each with where to find it. */
async function verdictLines(
  context: RequestContext,
  { documentId }: ImportReport,
  addressOf: Addresses,
): Promise<string[]> {
  const questions = (await readerOf(context).questions.ofDocument(documentId))
    .slice(0, VERDICTS_SHOWN)
    .map(({ id, text, options }) => [
      '',
      caption(text, BELIEF_CHARACTERS),
      `  A question with ${plural(options.length, 'option')}`,
      `  Id: ${id}`,
    ]);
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
      `  Address: ${addressOf(belief.id)}`,
    ]),
  );
  const others = (await page.totalCount()) - shown.length;
  return [...questions.flat(), ...verdicts.flat(), ...(others > 0 ? ['', andMore(others)] : [])];
}

/** Each file is imported whole or not at all, and one that is refused does not stop the others. */
export async function run(paths: string[], options: Options, command: Command): Promise<void> {
  const { encoding, ...importing } = options;
  const { dryRun, json } = options;
  const documentIdOf = (path: string): string | undefined =>
    options.documentId ?? (path === STANDARD_STREAM ? undefined : basename(path));
  for (const [documentId, alike] of groupBy(new Set(paths), documentIdOf)) {
    if (alike.length === 1) continue;
    const clash = `${alike.join(' and ')} would both be the document "${documentId ?? ''}", and replace each other`;
    command.error(`error: ${clash}. Import each on its own, with --document-id.`);
  }

  await asOperator(async (context) => {
    const addressOf = addressesIn(context, options.url);
    for (const path of paths) {
      try {
        const request = { ...importing, documentId: documentIdOf(path), progress: tellProgress(path) };
        const report = await withDocument(path, encoding, (content) =>
          importDocument(context, { content, ...request }),
        );
        if (json) printJson({ ...report, beliefs: await beliefsOf(context, report, addressOf) });
        else print(describe(report, dryRun));
        // Apart from the report, which scripts read.
        if (!json && !dryRun) for (const line of await verdictLines(context, report, addressOf)) tell(line);
        for (const line of warningLines(report, dryRun)) tell(line);
      } catch (error) {
        if (!(error instanceof PublicError)) throw error;
        tell(error.message);
        process.exitCode = 1;
      }
    }
  }, options.space);
}
