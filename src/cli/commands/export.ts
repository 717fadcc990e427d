import { type ExportFormat, writeDebate } from '../../transfer/core/formats/writers.js';
import { readForExport } from '../../transfer/service/export.js';
import { STANDARD_STREAM, withOutput } from '../files.js';
import { asOperator } from '../with-graph.js';

interface Options {
  format: ExportFormat;
  output?: string;
}

export function run(
  beliefId: string | undefined,
  { format, output = STANDARD_STREAM }: Options,
): Promise<void> {
  return asOperator(async (call) => {
    const debate = await readForExport(call, beliefId);
    await withOutput(output, (save) => save(writeDebate(format, debate)));
  });
}
