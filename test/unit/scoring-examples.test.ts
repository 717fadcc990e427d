import { describe, expect, test } from 'vitest';
import { denoised, whole } from '../../src/common/rounding.js';
import { breakdownOf } from '../../src/debate/scoring/breakdown.js';
import { conclude, effectOf } from '../../src/debate/scoring/conclusion.js';
import { effectOn } from '../../src/debate/scoring/figures.js';
import { freshness, staleFrom } from '../../src/debate/scoring/health.js';
import { ratedFigure } from '../../src/debate/scoring/inputs.js';
import { interpret } from '../../src/debate/scoring/interpretation.js';
import { lifecycleOf } from '../../src/debate/scoring/lifecycle.js';
import { reasonRankOf } from '../../src/debate/scoring/reason-rank.js';
import { scoreDebate } from '../../src/debate/scoring/score-debate.js';
import { argument, belief, opposes, range, supports, tree } from '../support/debates.js';
import { near } from '../support/vectors.js';

const NOW = new Date('2026-06-01');
const term = (stance, weightedScore, lifecycle = 'ACTIVE') => ({ stance, weightedScore, lifecycle });
const figuresOf = (debate, id, model) => scoreDebate(debate, NOW, model).get(id).figures;

test('factors of 87, 82, 65 and 91 give a ReasonRank that is shown as 82', () => {
  const rank = reasonRankOf({
    evidenceSupport: 87,
    resistance: 82,
    networkPosition: 65,
    expertConsensus: 91,
  });
  expect([denoised(rank), whole(rank)]).toEqual([81.5, 82]);
});

test('three reasons for and two against give 50.76, which is contested', () => {
  const { conclusionScore } = conclude([
    term('SUPPORTS', 78),
    term('SUPPORTS', 65 * 0.8, 'CONDITIONAL'),
    term('SUPPORTS', 52 * 0.7, 'WEAKENED'),
    term('OPPOSES', 72),
    term('OPPOSES', 58 * 0.7, 'WEAKENED'),
    term('OPPOSES', 9, 'REFUTED'),
    term('SUPPORTS', 20, 'OUTDATED'),
  ]);
  expect(conclusionScore).toBeCloseTo(50.76, 9);
  expect(interpret(conclusionScore)).toMatchObject({
    score: 51,
    level: 'Contested',
    confidence: 'LOW',
    color: 'YELLOW',
  });
});

test('a weak objection raises the conclusion score, and is said to backfire', () => {
  const terms = [term('SUPPORTS', 60), term('OPPOSES', 10), term('OPPOSES', 5, 'REFUTED')];
  const conclusion = conclude(terms);
  expect(conclusion.conclusionScore).toBe(75);
  expect(terms.map((each) => effectOf(each, conclusion))).toEqual([
    { effect: -15, backfires: true },
    { effect: 15, backfires: true },
    { effect: 0, backfires: false },
  ]);
});

test.each([
  [79.5, 'STRONGLY_SUPPORTED'],
  [79.49999999999999, 'STRONGLY_SUPPORTED'],
  [79.4999, 'MODERATELY_SUPPORTED'],
  [59.5, 'MODERATELY_SUPPORTED'],
  [39.5, 'CONTESTED'],
  [19.5, 'WEAKLY_SUPPORTED'],
  [19.49, 'LIKELY_FALSE'],
])('a score of %d is %s', (score, verdict) => {
  expect(interpret(score).verdict).toBe(verdict);
});

test.each([
  [{ opposition: 80.1, support: 29.9, stale: true }, 'REFUTED'],
  [{ opposition: 80.00000000000001, support: 0 }, 'WEAKENED'],
  [{ opposition: 81, support: 30 }, 'WEAKENED'],
  [{ opposition: 60.3, support: 40.3, stale: true }, 'WEAKENED'],
  [{ opposition: 60, support: 0 }, 'ACTIVE'],
  [{ opposition: 70, support: 50.1, stale: true, conditional: true }, 'OUTDATED'],
  [{ opposition: 0, support: 0, conditional: true }, 'CONDITIONAL'],
])('%o is %s', (circumstances, lifecycle) => {
  expect(lifecycleOf(circumstances)).toBe(lifecycle);
});

test('an argument goes stale at the first millisecond at which its freshness is below 30', () => {
  const due = staleFrom(NOW);
  expect(denoised(freshness(NOW, new Date(due.getTime() - 1)))).toBe(30);
  expect(denoised(freshness(NOW, due))).toBeLessThan(30);
});

test('ratings are pulled towards 50, a given figure stands, and a binding rating outranks it', () => {
  const ratings = [100, 90].map((value) => ({ figure: 'coherence', value }));
  expect(ratedFigure('linkage', undefined, ratings)).toBe(50);
  expect(ratedFigure('coherence', undefined, ratings)).toBe(72.5);
  expect(ratedFigure('coherence', 0, ratings)).toBe(0);
  expect(ratedFigure('coherence', 20, [...ratings, { figure: 'coherence', value: 5, binding: true }])).toBe(
    5,
  );
});

test('the Bayesian model adds the energy to the log-odds, and leaves certainty alone', () => {
  const debate = (prior) => ({
    statements: [belief('b', { prior }), argument('a')],
    links: [opposes('a', 'b')],
  });
  expect([0, 20, 100].map((prior) => figuresOf(debate(prior), 'b', 'BAYESIAN').strength)).toEqual(
    near([0, 100 / (1 + 4 * Math.exp(0.5)), 100]),
  );
});

test('a breakdown counts a belief among the reasons, and averages only arguments', () => {
  const scored = scoreDebate(
    { statements: [belief('b'), argument('a', { coherence: 100 })], links: [] },
    NOW,
  );
  const reason = (stance, id) => ({ stance, node: scored.get(id).figures });
  const { supporting, opposing } = breakdownOf(
    [reason('SUPPORTS', 'a'), reason('SUPPORTS', 'b'), reason('OPPOSES', 'b')],
    NOW,
  );
  expect(supporting).toMatchObject({
    count: 2,
    averageOverall: 70,
    averageReasonRank: 50,
    averageHealth: { integrity: 100 },
  });
  expect(opposing).toMatchObject({ count: 1, averageOverall: undefined, averageHealth: undefined });
  expect(opposing.lifecycles.filter(({ count }) => count > 0)).toEqual([{ lifecycle: 'ACTIVE', count: 1 }]);
});

test("in a cycle, a reason's effect is that of the first-pass figure which was counted", () => {
  const debate = {
    statements: [belief('b'), argument('a'), argument('c')],
    links: [supports('a', 'b'), opposes('b', 'a'), supports('c', 'b')],
  };
  const [b, a] = ['b', 'a'].map((id) => figuresOf(debate, id));
  expect(a.weightedScore).toBeLessThan(50);
  expect(effectOn(b, a, 'SUPPORTS')).toEqual({ effect: 0, backfires: false });
});

describe('without recursion', () => {
  test('a chain 10,000 deep scores', () => {
    const [deep, shallow] = [10_000, 400].map((size) => figuresOf(tree(size, 1), 's0'));
    expect(deep).toMatchObject(
      near({ conclusionScore: shallow.conclusionScore, strength: shallow.strength }),
    );
  });

  test('so does a ring of 10,000', () => {
    const ids = range(10_000).map(String);
    const ring = {
      statements: ids.map((id) => belief(id)),
      links: ids.map((id, n) => opposes(id, ids.at(n - 1))),
    };
    expect(figuresOf(ring, '7')).toMatchObject({ circular: true, converged: true, conclusionScore: 50 });
  });
});
