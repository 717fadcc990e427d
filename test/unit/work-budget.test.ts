import { setImmediate as nextTurn } from 'node:timers/promises';
import { expect, onTestFinished, test, vi } from 'vitest';
import { unsettledCycles } from '../../bench/costly-requests.js';
import { LIMITS } from '../../src/common/limits.js';
import { WorkBudget } from '../../src/common/work-budget.js';
import { debateScoringSteps } from '../../src/debate/scoring/score-debate.js';
import { readDocument } from '../../src/formats/document.js';
import { CallerAccount } from '../../src/server/limits/accounts.js';
import { range } from '../support/debates.js';

/** The most steps that the budgets take together in one iteration of the event loop, until the work has ended. */
async function longestTurn(budgets, work) {
  const state = { isOver: false, longest: 0, before: 0 };
  void work.finally(() => (state.isOver = true));
  while (!state.isOver) {
    await nextTurn();
    const steps = budgets.reduce((total, budget) => total + budget.steps, 0);
    Object.assign(state, { longest: Math.max(state.longest, steps - state.before), before: steps });
  }
  return state.longest;
}

function* busy(millions) {
  for (let left = 10 * millions; left > 0; left--) yield 100_000;
}

test('scoring cycles that never settle leaves the event loop free between short slices', async () => {
  const [budget, now] = [new WorkBudget(), new Date()];
  const scoring = budget.runTimeSliced(debateScoringSteps(await readDocument(unsettledCycles(1), now), now));
  expect(await longestTurn([budget], scoring)).toBeLessThan(1_000_000);
  expect(budget.steps).toBeGreaterThan(50_000_000);
});

test('many long requests together take no more of one turn than one does', async () => {
  const budgets = range(20).map(() => new WorkBudget());
  // Each has used its first slice.
  for (const budget of budgets) budget.book(1_000_000);
  const work = Promise.all(budgets.map((budget) => budget.runTimeSliced(busy(2))));
  expect(await longestTurn(budgets, work)).toBeLessThan(1_000_000);
});

test("a caller's third long request waits for one of the two before it, and another caller's does not", async () => {
  const [ann, bob] = [new CallerAccount(0), new CallerAccount(0)];
  const budgets = [ann, ann, ann, bob].map((account) => new WorkBudget(account));
  const [first, second, third, others] = budgets.map((budget) => budget.runTimeSliced(busy(20)));
  await Promise.all([first, second, others]);
  expect(budgets[2].steps).toBeLessThan(5_000_000);
  budgets[0].close();
  await third;
  expect(budgets[2].steps).toBe(20_000_000);
});

test('a caller who is over the cost limit is let in again in the next minute', () => {
  vi.useFakeTimers({ toFake: ['performance'] });
  onTestFinished(vi.useRealTimers);
  const account = new CallerAccount(10);
  account.assertInCredit();
  account.charge(1_000_000);
  vi.advanceTimersByTime(45_000);
  expect(() => account.assertInCredit()).toThrow(
    'over the limit cost, which is 10 a minute. Try again in 15 s.',
  );
  vi.advanceTimersByTime(15_000);
  expect(() => account.assertInCredit()).not.toThrow();
});

test("endless work ends at the limit, and so does the request's next", async () => {
  const budget = new WorkBudget(new CallerAccount(0));
  const refusal = { code: 'LIMIT_EXCEEDED', details: { limit: 'explainSteps' } };
  await expect(budget.runTimeSliced(busy(Infinity), 'explainSteps')).rejects.toMatchObject(refusal);
  await expect(budget.runTimeSliced([].values(), 'explainSteps')).rejects.toMatchObject(refusal);
});

test("only so many of a caller's long requests may wait", async () => {
  const account = new CallerAccount(0);
  const budgets = range(LIMITS.longRequests + 3).map(() => new WorkBudget(account));
  const outcomes = await Promise.allSettled(
    budgets.map((budget) => budget.runTimeSliced(busy(8)).finally(() => budget.close())),
  );
  expect(outcomes.flatMap(({ reason }) => reason?.details.limit ?? [])).toEqual(['longRequests']);
});
