// How well factual minus felt tells labelled texts apart: node bench/mind.js FILE [LENSES]
// FILE is CSV with the columns text and label. Labels above 1 are fact, those below -1 feeling.

import { readFileSync } from 'node:fs';
import { parse } from 'csv-parse/sync';
import { tellProgress } from '../dist/cli/terminal.js';
import { withEmbedder } from '../dist/cli/with-embedder.js';
import { proseOf } from '../dist/text-analysis/core/prose.js';
import { scanLines } from '../dist/text-analysis/service/batch.js';
import { parseLenses, shippedLenses } from '../dist/text-analysis/service/lens-files.js';

/** The chance that a fact outscores a feeling, a tie counting half. */
function auc(facts, feelings, scoreOf) {
  let wins = 0;
  for (const fact of facts) {
    for (const feeling of feelings) wins += (Math.sign(scoreOf(fact) - scoreOf(feeling)) + 1) / 2;
  }
  return (wins / facts.length / feelings.length).toFixed(3);
}

function fail(message) {
  console.error(message);
  process.exit(2);
}

const [path, lensPath] = process.argv.slice(2);
if (!path) fail('Usage: node bench/mind.js FILE [LENSES]');
const lenses = lensPath ? parseLenses(readFileSync(lensPath, 'utf8')) : shippedLenses();
/** @type {{ text: string, label: string, lean?: number }[]} */
const table = parse(readFileSync(path), { columns: true, bom: true });
const rows = table.filter(({ text }) => text?.trim());
const facts = rows.filter(({ label }) => Number(label) > 1);
const feelings = rows.filter(({ label }) => Number(label) < -1);
if (!facts.length || !feelings.length)
  fail('It needs the columns text and label, with labels above 1 and below -1.');

await withEmbedder(async (embedder) => {
  const progress = tellProgress(path);
  for (const [done, row] of [...facts, ...feelings].entries()) {
    const { factual, felt } = await scanLines(embedder, proseOf(row.text), { lenses });
    row.lean = factual - felt;
    progress('texts read', done + 1, facts.length + feelings.length);
  }
});

console.log(`${facts.length} texts of fact, ${feelings.length} of feeling`);
console.log(`AUC of factual minus felt  ${auc(facts, feelings, ({ lean }) => lean)}`);
console.log(`AUC of text length         ${auc(facts, feelings, ({ text }) => text.length)}`);
