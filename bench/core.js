// Scoring in memory, through the library, against parsing the same file.
import assert from 'node:assert/strict';
import { readDebate, scoreDebate } from '../dist/library/index.js';
import { asFile, debates, DEBATES, dice, statement } from './debates.js';
import { comparisonOf, millisecondsOf, noRounds, range } from './measure.js';
import { sized } from './smoke.js';

const GOAL = 0.5;
const [WARM_UPS, ROUNDS] = [sized(2, 0), sized(7, 1)];

/** As deep as the largest real debates, below a top level of beliefs. */
const SHARED = { size: sized(100_000, 600), levels: 20, targets: 3 };

/** One graph, in which every argument bears on three statements, drawn from the whole of the level above it. */
export function sharedDebate() {
  const roll = dice(0.25);
  const width = SHARED.size / SHARED.levels;
  const statements = range(width).map((n) => statement(roll, `s${n}`));
  const links = [];
  for (const n of range(SHARED.size).slice(width)) {
    const firstAbove = (Math.floor(n / width) - 1) * width;
    const targetIds = new Set();
    while (targetIds.size < SHARED.targets) targetIds.add(`s${firstAbove + roll.below(width)}`);
    const [firstId, ...otherIds] = targetIds;
    statements.push(statement(roll, `s${n}`, firstId));
    for (const toId of otherIds)
      links.push({ fromId: `s${n}`, toId, stance: roll.pick(['SUPPORTS', 'OPPOSES']) });
  }
  return asFile(statements, links);
}

async function compareWithParsing(text) {
  // From bytes, as a file would be.
  const file = Buffer.from(text).toString();
  const now = new Date();
  const debate = await readDebate(file, { now });
  const sides = {
    ours: () => scoreDebate(debate, { now }).size,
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
  return comparisonOf(GOAL, rounds);
}

export async function benchCore() {
  return { core: await compareWithParsing(asFile(debates(0, DEBATES))) };
}

export async function benchCoreShared() {
  return { 'core-shared': await compareWithParsing(sharedDebate()) };
}
