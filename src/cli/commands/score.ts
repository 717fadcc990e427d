import { basename } from 'node:path';
import { systemClock } from '../../common/time.js';
import { IndexedDebate } from '../../debate/scoring/indexed-debate.js';
import { scoreDebate } from '../../debate/scoring/score-debate.js';
import { explainerOf } from '../../explain/core/debate-explanations.js';
import { jsonPieces } from '../../formats/json-pieces.js';
import { writeMarkdown } from '../../formats/markdown/write.js';
import { lazyScoredJson } from '../../formats/reasongraph/write.js';
import { withoutHeld } from '../../formats/without-held.js';
import { readWholeDebate } from '../../import-export/core/whole-debate.js';
import { withDocument } from '../documents.js';
import { DETAILS_LEGEND, detailsIn, explanationLines } from '../score-details.js';
import { LEGEND, treeLines } from '../score-tree.js';
import { print, printJsonPieces, printLines, tell } from '../terminal.js';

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
  const now = systemClock();
  // Scoring comes afterwards, so that the file's text need not stay in memory beside the figures.
  const file = await withDocument(path, encoding, (text) => readWholeDebate(text, basename(path), now));
  for (const note of file.notes) tell(`Note: ${note}`);
  const debate = IndexedDebate.of(file);
  const scores = scoreDebate(debate, now);
  const scored = { ...file, scores, now };
  if (format === 'markdown') {
    print([...writeMarkdown(withoutHeld(scored))].join('').trimEnd());
    return;
  }

  const explainer = explainerOf(debate, now, scores);
  const beliefIds = debate.statements.filter(({ kind }) => kind === 'BELIEF').map(({ id }) => id);
  const explanations = new Map(explain ? beliefIds.map((id) => [id, explainer.explain(id)]) : []);
  if (format === 'json') {
    const additions = new Map(
      beliefIds.map((id) => [id, explanations.get(id) ?? { verdict: explainer.verdictOn(id) }]),
    );
    await printJsonPieces(jsonPieces(lazyScoredJson(scored, additions, debate), { isIndented: true }));
    return;
  }

  const width = process.stdout.isTTY ? process.stdout.columns : WIDTH_WITHOUT_TERMINAL;
  const detailsOf = details ? detailsIn(debate, scores, now) : undefined;
  await printLines(
    treeLines(debate, scores, { width, explainer, detailsOf }),
    explanationLines(debate, explanations, width),
    [LEGEND],
    explain ? [] : ['Add --explain to see what each reason is worth, and what would change the verdict.'],
    details
      ? DETAILS_LEGEND
      : [
          'Add --details to see the conclusion score with its breakdown, and ReasonRank with its four factors.',
        ],
  );
}
