import { extname } from 'node:path';
import { EXPORT_FORMATS, type ExportFormat, writeDebate } from '../../formats/writers.js';
import { readForExport } from '../../import-export/service/export.js';
import { STANDARD_STREAM, withOutput } from '../files.js';
import { asOperator } from '../with-graph.js';

interface Options {
  format?: ExportFormat;
  output?: string;
  space?: string;
}

function formatOf(path: string): ExportFormat {
  const extension = extname(path).slice(1).toLowerCase();
  return EXPORT_FORMATS.find((format) => format === extension) ?? 'json';
}

export function run(
  beliefId: string | undefined,
  { output = STANDARD_STREAM, format = formatOf(output), space }: Options,
): Promise<void> {
  return asOperator(async (context) => {
    const debate = await readForExport(context, format, beliefId);
    await withOutput(output, (save) => save(writeDebate(format, debate)));
  }, space);
}
