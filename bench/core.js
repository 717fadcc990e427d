import assert from 'node:assert/strict';
import { scoreDebate } from '../dist/debate/scoring/score-debate.js';
import { readDocument } from '../dist/formats/document.js';
import { asFile, debates, DEBATES } from './debates.js';
import { comparisonOf, millisecondsOf, noRounds, range } from './measure.js';
import { sized } from './smoke.js';

const [WARM_UPS, ROUNDS] = [sized(2, 0), sized(7, 1)];

export async function benchCore() {
  // From bytes, as a file would be.
  const file = Buffer.from(asFile(debates(0, DEBATES))).toString();
  const now = new Date();
  const debate = await readDocument(file, now);
  const sides = {
    ours: () => scoreDebate(debate, now).size,
    theirs: () => JSON.parse(file).statements.length,
  };
  const rounds = noRounds();
  for (const round of range(WARM_UPS + ROUNDS))
    for (const [side, work] of Object.entries(sides)) {
      let count;
      const ms = await millisecondsOf(() => (count = work()));
      assert.equal(count, debate.statements.length);
      if (round >= WARM_UPS) rounds[side].push({ ms, times: [ms], count });
    }
  return { core: comparisonOf(0.5, rounds) };
}
