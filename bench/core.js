import assert from 'node:assert/strict';
import { scoreDebate } from '../dist/debate/scoring/score-debate.js';
import { readDocument } from '../dist/formats/document.js';
import { asFile, debates, DEBATES } from './debates.js';
import { millisecondsOf, range, verdict } from './measure.js';

const [WARM_UPS, ROUNDS] = [2, 7];

export async function benchCore() {
  // From bytes, as a file would be.
  const file = Buffer.from(asFile(debates(0, DEBATES))).toString();
  const now = new Date();
  const debate = await readDocument(file, now);
  const sides = {
    ours: () => scoreDebate(debate, now).size,
    theirs: () => JSON.parse(file).statements.length,
  };
  const rounds = { ours: [], theirs: [] };
  for (const round of range(WARM_UPS + ROUNDS))
    for (const [side, work] of Object.entries(sides)) {
      let count;
      const ms = await millisecondsOf(() => (count = work()));
      assert.equal(count, debate.statements.length);
      if (round >= WARM_UPS) rounds[side].push({ ms, times: [ms], count });
    }
  return { core: verdict(0.5, rounds) };
}
