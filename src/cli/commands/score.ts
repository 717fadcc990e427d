import { basename } from 'node:path';
import { systemClock } from '../../common/time.js';
import { explainDebate, type Explanation } from '../../explain/core/debate-explanations.js';
import { asScoredJson, scoreFile } from '../../transfer/core/scored-file.js';
import { withText } from '../files.js';
import { explanationLines } from '../score-explanation.js';
import { LEGEND, treeLines } from '../score-tree.js';
import { print, printJson, tell } from '../terminal.js';

const WIDTH_WITHOUT_TERMINAL = 160;

export async function run(
  path: string,
  { json, explain }: { json?: boolean; explain?: boolean },
): Promise<void> {
  const debate = await withText(path, (text) => scoreFile(text, basename(path), systemClock()));
  for (const note of debate.notes) tell(`Note: ${note}`);
  const width = process.stdout.isTTY ? process.stdout.columns : WIDTH_WITHOUT_TERMINAL;
  const explanations = explain ? explainDebate(debate, debate.now) : new Map<string, Explanation>();
  if (json) printJson(asScoredJson(debate, explanations), 2);
  else
    print([...treeLines(debate, width), LEGEND, ...explanationLines(debate, explanations, width)].join('\n'));
}
