import { basename } from 'node:path';
import { systemClock } from '../../common/time.js';
import { explainerOf } from '../../explain/core/debate-explanations.js';
import { writeMarkdown } from '../../formats/markdown/write.js';
import { asScoredJson } from '../../formats/reasongraph/write.js';
import { withoutHeld } from '../../formats/without-held.js';
import { scoreFile } from '../../import-export/core/whole-debate.js';
import { withDocument } from '../documents.js';
import { DETAILS_LEGEND, detailsIn, explanationLines } from '../score-details.js';
import { LEGEND, treeLines } from '../score-tree.js';
import { print, printJson, tell } from '../terminal.js';

const WIDTH_WITHOUT_TERMINAL = 160;

interface Options {
  json?: boolean;
  format?: 'text' | 'json' | 'markdown';
  encoding?: string;
  explain?: boolean;
  details?: boolean;
}

export async function run(
  path: string,
  { json, format = json ? 'json' : 'text', explain, details, encoding }: Options,
): Promise<void> {
  const debate = await withDocument(path, encoding, (text) => scoreFile(text, basename(path), systemClock()));
  for (const note of debate.notes) tell(`Note: ${note}`);
  if (format === 'markdown') {
    print([...writeMarkdown(withoutHeld(debate))].join('').trimEnd());
    return;
  }

  const explainer = explainerOf(debate, debate.now, debate.scores);
  const beliefIds = debate.statements.filter(({ kind }) => kind === 'BELIEF').map(({ id }) => id);
  const explanations = new Map(explain ? beliefIds.map((id) => [id, explainer.explain(id)]) : []);
  if (format === 'json') {
    const additions = new Map(
      beliefIds.map((id) => [id, explanations.get(id) ?? { verdict: explainer.verdictOn(id) }]),
    );
    printJson(asScoredJson(debate, additions), 2);
    return;
  }

  const width = process.stdout.isTTY ? process.stdout.columns : WIDTH_WITHOUT_TERMINAL;
  const lines = [
    ...treeLines(debate, { width, explainer, detailsOf: details ? detailsIn(debate) : undefined }),
    ...explanationLines(debate, explanations, width),
    LEGEND,
    ...(explain
      ? []
      : ['Add --explain to see what each reason is worth, and what would change the verdict.']),
    ...(details
      ? DETAILS_LEGEND
      : [
          'Add --details to see the conclusion score with its breakdown, and ReasonRank with its four factors.',
        ]),
  ];
  print(lines.join('\n'));
}
