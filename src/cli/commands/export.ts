import { extname } from 'node:path';
import type { RequestContext } from '../../api/request-context.js';
import { notFound } from '../../common/errors.js';
import { readerOf } from '../../debate/reader.js';
import { EXPORT_FORMATS, type ExportFormat, writeDebate } from '../../formats/writers.js';
import { type ExportSubject, readForExport } from '../../import-export/service/export.js';
import { STANDARD_STREAM, withOutput } from '../files.js';
import { asOperator } from '../with-graph.js';

interface Options {
  format?: ExportFormat;
  output?: string;
  space?: string;
}

function formatOf(path: string): ExportFormat {
  const extension = extname(path).slice(1).toLowerCase();
  return extension === 'md' ? 'markdown' : (EXPORT_FORMATS.find((format) => format === extension) ?? 'json');
}

async function subjectOf(context: RequestContext, id: string | undefined): Promise<ExportSubject> {
  const reader = readerOf(context);
  if (id === undefined || (await reader.find(id))) return { beliefId: id };
  if (await reader.questions.find(id)) return { questionId: id };
  throw notFound('statement or question', id);
}

export function run(
  id: string | undefined,
  { output = STANDARD_STREAM, format = formatOf(output), space }: Options,
): Promise<void> {
  return asOperator(async (context) => {
    const debate = await readForExport(context, format, await subjectOf(context, id));
    await withOutput(output, (save) => save(writeDebate(format, debate)));
  }, space);
}
