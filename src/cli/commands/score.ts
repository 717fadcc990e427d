import { basename } from 'node:path';
import { systemClock } from '../../common/time.js';
import { asScoredJson, scoreFile } from '../../transfer/core/scored-file.js';
import { withText } from '../files.js';
import { LEGEND, treeLines } from '../score-tree.js';
import { print, printJson, tell } from '../terminal.js';

const WIDTH_WITHOUT_TERMINAL = 160;

export async function run(path: string, { json }: { json?: boolean }): Promise<void> {
  const debate = await withText(path, (text) => scoreFile(text, basename(path), systemClock()));
  for (const note of debate.notes) tell(`Note: ${note}`);
  const width = process.stdout.isTTY ? process.stdout.columns : WIDTH_WITHOUT_TERMINAL;
  if (json) printJson(asScoredJson(debate), 2);
  else print([...treeLines(debate, width), LEGEND].join('\n'));
}
