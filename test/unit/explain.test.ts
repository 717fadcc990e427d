import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { finish } from '../../src/common/steps.js';
import { gistOf } from '../../src/debate/model/wording.js';
import { scoreOn, verdictOf, VERDICTS } from '../../src/debate/scoring/interpretation.js';
import { groupsOf, verticesOf } from '../../src/debate/scoring/network.js';
import { scoreDebate } from '../../src/debate/scoring/score-debate.js';
import { solve } from '../../src/debate/scoring/solver.js';
import { baseOf, strengthAt } from '../../src/debate/scoring/strength.js';
import { breakpointOf } from '../../src/explain/core/breakpoint.js';
import { standingCruxes, strengthCruxes } from '../../src/explain/core/cruxes.js';
import { explainerOf } from '../../src/explain/core/debate-explanations.js';
import { intervalOf } from '../../src/explain/core/interval.js';
import { scoresUnder, sliceUnder } from '../../src/explain/core/scenario.js';
import { sliceNodeOf, slicesIn } from '../../src/explain/core/slice.js';
import {
  argument,
  belief,
  debates,
  opposes,
  premise,
  range,
  supports,
  tree,
  votes,
} from '../support/debates.js';
import { near } from '../support/vectors.js';

const NOW = new Date('2026-06-01');
const BASES = ['STANDING', 'CONCLUSION', 'STRENGTH'];

const sliceOf = ({ statements, links }) =>
  slicesIn(new Map(statements.map((record) => [record.id, sliceNodeOf(record, NOW)])), links)('s0');
const topOf = (debate, now = NOW, model = undefined) => scoreDebate(debate, now, model).get('s0').figures;
function whatIf(debate, scenario, slice = sliceOf(debate)) {
  const ids_ = {
    idOf: (id) => id,
    recordOf: (id) => ({ record: debate.statements.find((each) => each.id === id) }),
  };
  const vertices = finish(scoresUnder(finish(sliceUnder(slice, scenario, ids_, NOW)), scenario, NOW));
  return new Map(
    [...vertices].map(([id, { rank, standing, strength }]) => [id, { ...rank, standing, strength }]),
  );
}

/** Deletes as the spec says it: the statements, and then every argument that has ceased to reach a belief. */
function without(debate, ids) {
  const anchored = ({ statements, links }) => {
    const alive = new Set(statements.filter(({ kind }) => kind === 'BELIEF').map(({ id }) => id));
    for (const id of alive) for (const link of links) if (link.toId === id) alive.add(link.fromId);
    return alive;
  };
  const only = (isKept) => ({
    statements: debate.statements.filter(({ id }) => isKept(id)),
    links: debate.links.filter(({ fromId, toId }) => isKept(fromId) && isKept(toId)),
  });
  const alive = anchored(only((id) => !ids.includes(id)));
  return only((id) => alive.has(id));
}

const explanationOf = (debate) => explainerOf(debate, NOW).explain('s0');

/** The belief's strength with one base moved, by scoring the whole debate. */
function strengthWith({ statements, links }, id, step) {
  const vertices = verticesOf({ statements: statements.map((record) => sliceNodeOf(record, NOW)), links });
  const moved = (vertex) => baseOf(vertex.subject, NOW) + (vertex.id === id ? step : 0);
  finish(solve(groupsOf(vertices.values()), { ...strengthAt(NOW), baseOf: moved }));
  return vertices.get('s0').strength;
}

/** The belief's score with a statement supposed false and true, by scoring the whole debate. */
function swingOf(debate, id, score, slice = sliceOf(debate)) {
  const [ifFalse, ifTrue] = [false, true].map(
    (holds) => whatIf(debate, { suppose: [{ id, holds }], at: NOW }, slice).get('s0')[score],
  );
  return { ifFalse, ifTrue };
}

/** Tries every statement, and compares the list with the cruxes for several lengths. */
function expectCruxesOfStanding(debate) {
  const slice = sliceOf(debate);
  const swings = new Map(
    [...slice.statements.keys()].slice(1).map((id) => [id, swingOf(debate, id, 'standing', slice)]),
  );
  const sizeOf = ({ ifFalse, ifTrue }) => Math.abs(ifTrue - ifFalse);
  const sizes = [...swings.values()].map(sizeOf).filter((size) => size >= 1);
  for (const first of [0, 1, 3, 200]) {
    const cruxes = finish(standingCruxes(slice, first, NOW));
    expect(cruxes.map(sizeOf)).toEqual(near(sizes.toSorted((a, b) => b - a).slice(0, first)));
    for (const { id, ...crux } of cruxes) {
      const swing = swings.get(id);
      expect(crux).toEqual(near({ ...swing, gradient: (swing.ifTrue - swing.ifFalse) / 100 }, 8));
    }
  }
  return sizes.length;
}

describe.each(['trees', 'shared', 'cycles'])('on %s', (shape) => {
  // A second belief outside the first takes a share of one statement's PageRank, and keeps it alive.
  const cases = fc
    .tuple(debates(shape, 9), fc.nat(), fc.nat())
    .map(([{ statements, links }, pick, heldPick]) => {
      const at = (n) => statements[1 + (n % (statements.length - 1))];
      const marked = statements.map((each) =>
        heldPick % 4 === 0 && each === at(heldPick) ? { ...each, held: true } : each,
      );
      return {
        statements: [...marked, belief('outside')],
        links: [...links, supports(at(pick).id, 'outside')],
        picked: at(pick >> 4),
      };
    });
  const holds = (check, numRuns = 100) => fc.assert(fc.property(cases, check), { seed: 6, numRuns });

  test('whatIf equals scoring the edited debate, at any instant and by any model', () =>
    holds((debate) => {
      const [at, added] = [new Date('2027-09-01'), { id: 'new', text: 'New', coherence: 90, createdAt: NOW }];
      const changes = debate.picked.kind === 'BELIEF' ? { prior: 5 } : { linkage: 95, conditions: undefined };
      const remove = debate.picked.id === 's1' ? [] : ['s1'];
      const scores = whatIf(debate, {
        add: [{ ...added, toId: debate.picked.id, stance: 'OPPOSES' }],
        change: [{ id: debate.picked.id, to: changes }],
        remove,
        at,
        model: 'DF_QUAD',
      });
      const statements = debate.statements.map((each) => ({
        createdAt: NOW,
        ...each,
        ...(each.id === debate.picked.id && changes),
      }));
      const edited = without(
        {
          statements: [...statements, argument('new', { ...added, authored: true })],
          links: [...debate.links, opposes('new', debate.picked.id)],
        },
        remove,
      );
      const expected = scoreDebate(edited, at, 'DF_QUAD');
      expect([...scores.keys(), 'outside'].sort()).toEqual(Array.from(expected, ([id]) => id).sort());
      for (const [id, figures] of scores) expect(expected.get(id).figures).toMatchObject(figures);
    }));

  test('a scenario that starts from stored scores moves what scoring everything moves', () =>
    holds((debate) => {
      const before = scoreDebate(debate, NOW);
      const slice = sliceOf(debate);
      for (const node of slice.statements.values()) node.stored = before.get(node.id).figures;
      const { id, kind } = debate.picked;
      for (const scenario of [
        { remove: [id] },
        { suppose: [{ id, holds: false }] },
        { change: [{ id, to: kind === 'BELIEF' ? { prior: 5 } : { linkage: 95 } }] },
        { add: [{ text: 'New', toId: id, stance: 'SUPPORTS' }] },
      ]) {
        const quick = whatIf(debate, scenario, slice);
        for (const [each, figures] of whatIf(debate, scenario))
          expect(quick.get(each) ?? before.get(each).figures).toMatchObject(figures);
      }
    }));

  test('the cruxes of a standing are those that supposing every statement finds', () =>
    holds((debate) => void expectCruxesOfStanding(debate), 60));

  test('the cruxes of a strength agree with finite differences, and with supposing them', () =>
    holds((debate) => {
      fc.pre(topOf(debate).converged);
      const cruxes = finish(strengthCruxes(sliceOf(debate), 200, NOW));
      // Among tied premises there is no derivative, and a test below says what is given in its place.
      const premisesOf = (id) => debate.links.filter((link) => link.premise && link.toId === id);
      const hasTies = debate.statements.some(({ id }) => premisesOf(id).length > 1);
      for (const { id, gradient, ...swing } of cruxes) {
        const [below, above] = [-1e-6, 1e-6].map((step) => strengthWith(debate, id, step));
        if (!hasTies) expect(gradient).toBeCloseTo((above - below) / 100 / 2e-6, 3);
        expect(swing).toEqual(near(swingOf(debate, id, 'strength'), 8));
      }
      const sizes = cruxes.map(({ gradient }) => Math.abs(gradient).toFixed(9));
      expect(sizes).toEqual(sizes.toSorted((a, b) => b - a));
    }, 50));

  test('shares add up to the score minus 50, and none has the wrong sign', () =>
    holds((debate) => {
      fc.pre(topOf(debate).converged);
      const { attribution, verdict } = explanationOf(debate);
      for (const [score, shares] of Object.entries({ strength: attribution, standing: verdict.shares })) {
        expect(shares.reduce((total, { points }) => total + points, 50)).toBeCloseTo(topOf(debate)[score], 8);
        expect(
          shares.filter(({ stance, points }) => (stance === 'SUPPORTS' ? points < 0 : points > 0)),
        ).toEqual([]);
      }
    }));

  test('a breakpoint moves the verdict with nothing spare, and is null only if no direct reasons can', () => {
    let found = 0;
    holds((debate) => {
      const direct = debate.links.filter(({ toId }) => toId === 's0').map(({ fromId }) => fromId);
      for (const [basis, sign] of BASES.flatMap((each) => [
        [each, 1],
        [each, -1],
      ])) {
        const scoreWithout = (ids) => scoreOn(basis, topOf(without(debate, ids)));
        const moves = (ids) =>
          sign *
            (VERDICTS.indexOf(verdictOf(scoreWithout([]))) - VERDICTS.indexOf(verdictOf(scoreWithout(ids)))) >
          0;
        const breakpoint = finish(breakpointOf(sliceOf(debate), sign > 0 ? 'UP' : 'DOWN', basis, NOW));
        if (!breakpoint) {
          const counted = direct.filter((id) => !debate.statements.find((each) => each.id === id).held);
          expect(
            range(2 ** counted.length).filter((bits) => moves(counted.filter((_, n) => (bits >> n) & 1))),
          ).toEqual([]);
          continue;
        }
        found++;
        const { removeIds, score } = breakpoint;
        expect(score).toBeCloseTo(scoreWithout(removeIds), 8);
        expect([
          moves(removeIds),
          removeIds.filter((id) => moves(removeIds.filter((each) => each !== id))),
        ]).toEqual([true, []]);
      }
    }, 60);
    expect(found).toBeGreaterThan(10);
  });

  test('an interval contains the score, and does not depend on the order of the input', () =>
    holds((debate) => {
      for (const basis of BASES) {
        const score = scoreOn(basis, topOf(debate));
        const reversed = { statements: debate.statements.toReversed(), links: debate.links.toReversed() };
        const [interval, again] = [debate, reversed].map((each) =>
          finish(intervalOf(sliceOf(each), new Map(), basis, score, NOW)),
        );
        expect(again).toEqual(interval);
        const bounds = [0, interval.low, score, interval.high, 100];
        expect(bounds).toEqual(bounds.toSorted((a, b) => a - b));
      }
    }, 8));
});

const single = (fields) => ({
  statements: [belief('s0'), argument('a', fields)],
  links: [supports('a', 's0')],
});

test.each(BASES)('more votes and reviews in the same proportion narrow the interval of %s', (basis) => {
  const widths = [0, 4, 40, 400].map((count) => {
    const people = range(count).map((n) => ({
      personId: `p${n}`,
      direction: n % 2 ? 'UP' : 'DOWN',
      review: n % 2 ? 'VERIFIED' : 'DISPUTED',
    }));
    const debate = single({ votes: people, evidence: [{ title: 'A source', reviews: people }] });
    const half = count / 2;
    const opinions = new Map([['a', { up: half, down: half, verified: half, disputed: half }]]);
    const { low, high } = finish(
      intervalOf(sliceOf(debate), opinions, basis, scoreOn(basis, topOf(debate)), NOW),
    );
    return high - low;
  });
  expect(widths).toEqual(widths.toSorted((a, b) => b - a));
  expect(widths[3]).toBeLessThan(widths[0] / 5);
});

const SHARES = { strength: ({ attribution }) => attribution, standing: ({ verdict }) => verdict.shares };

test.each(Object.keys(SHARES))('a share of %s is what a reason adds, averaged over every order', (score) => {
  const debate = tree(5, 4);
  const ids = debate.links.map(({ fromId }) => fromId);
  const orders = (rest) =>
    rest.length === 0
      ? [[]]
      : rest.flatMap((id) => orders(rest.filter((each) => each !== id)).map((order) => [id, ...order]));
  const scoreWith = (kept) =>
    topOf({ ...debate, links: debate.links.filter(({ fromId }) => kept.includes(fromId)) })[score];
  const added = (id, order) =>
    scoreWith(order.slice(0, order.indexOf(id) + 1)) - scoreWith(order.slice(0, order.indexOf(id)));
  const expected = ids.map((id) => [
    id,
    orders(ids).reduce((total, order) => total + added(id, order) / 24, 0),
  ]);
  const shares = SHARES[score](explanationOf(debate)).map(({ id, points }) => [id, points]);
  expect(Object.fromEntries(shares)).toEqual(near(Object.fromEntries(expected), 9));
});

test.each(Object.keys(SHARES))('sampled shares of %s are near the exact ones, and still add up', (score) => {
  const exact = tree(13, 12);
  // A reason of no relevance is worth nothing, and tips the count over to sampling.
  const idle = range(2).map((n) => argument(`idle${n}`, { linkage: 0, importance: 0 }));
  const sampled = {
    statements: [...exact.statements, ...idle],
    links: [...exact.links, ...idle.map(({ id }) => opposes(id, 's0'))],
  };
  const [known, drawn] = [exact, sampled].map(
    (debate) => new Map(SHARES[score](explanationOf(debate)).map(({ id, points }) => [id, points])),
  );
  for (const [id, points] of drawn) expect(points).toBeCloseTo(known.get(id) ?? 0, 0);
  expect([...drawn.values()].reduce((a, b) => a + b)).toBeCloseTo(topOf(sampled)[score] - 50, 8);
});

test("a belief's only reason is a crux, however well that is supported", () => {
  const supporters = range(3).map((n) => argument(`p${n}`));
  const debate = single({});
  debate.statements.push(...supporters);
  debate.links.push(...supporters.map(({ id }) => supports(id, 'a')));
  const { cruxes, verdict } = explanationOf(debate);
  expect(cruxes.find(({ id }) => id === 'a')).toMatchObject({ ifFalse: 50, ifTrue: 75 });
  expect(verdict.cruxes[0]).toMatchObject(near({ id: 'a', ifFalse: 50, ifTrue: 250 / 3 }));
});

test('a supposition leaves the ceiling of a reason that nobody backs', () => {
  expect(swingOf(single({ authored: true }), 'a', 'standing')).toEqual(
    near({ ifFalse: 50, ifTrue: 900 / 17 }),
  );
});

test('equally weak premises share the gradient that one alone has', () => {
  const gradientsAmong = (priors) => {
    const debate = single({ coherence: 90 });
    debate.statements.push(...priors.map((prior, n) => belief(`p${n}`, { prior })));
    debate.links.push(...priors.map((_, n) => premise(`p${n}`, 'a')));
    const cruxes = finish(strengthCruxes(sliceOf(debate), 9, NOW));
    return priors.map((_, n) => cruxes.find(({ id }) => id === `p${n}`).gradient);
  };
  const [alone] = gradientsAmong([20]);
  expect(alone).toBeGreaterThan(0.1);
  expect(gradientsAmong([20, 20, 20, 21])).toEqual(near([alone / 3, alone / 3, alone / 3, 0]));
});

test('cruxes are right where there are more reasons than can be heard, some of them shared', () => {
  const debate = tree(300, 140);
  debate.links = debate.links.map((link, n) =>
    link.toId === 's1' && link.stance === 'SUPPORTS' && n % 2 ? premise(link.fromId, 's1') : link,
  );
  Object.assign(debate.statements[1], { votes: votes(40), linkage: 100 });
  for (const n of range(12)) debate.links.push(opposes('s299', `s${3 + n}`));
  for (const n of range(3)) debate.links.push(supports('s298', `s${20 + n}`));
  expect(expectCruxesOfStanding(debate)).toBeGreaterThan(20);
});

test.each([
  ['a chain', tree(5_000, 1)],
  [
    'a chain of premises',
    {
      ...tree(5_000, 1),
      links: tree(5_000, 1).links.map(({ fromId, toId }, n) => (n ? premise : supports)(fromId, toId)),
    },
  ],
  ['a fan', tree(5_000, 5_000)],
  ['a tree', tree(5_000, 4)],
])('the cruxes of %s take work in proportion to its size', (_, debate) => {
  const steps = [...standingCruxes(sliceOf(debate), 5, NOW)].reduce((total, count) => total + count);
  expect(steps / debate.statements.length).toBeLessThan(500);
});

test('a breakpoint is found among reasons so many that none is missed alone', () => {
  const reasons = range(140).map((n) => argument(`r${n}`, { coherence: 90 }));
  const debate = {
    statements: [belief('s0'), ...reasons],
    links: reasons.map(({ id }, n) => (n % 2 ? supports : opposes)(id, 's0')),
  };
  expect(finish(breakpointOf(sliceOf(debate), 'UP', 'STANDING', NOW))).toMatchObject({
    verdict: 'MODERATELY_SUPPORTED',
  });
});

test('the interval of a standing draws each base from its votes and its quality', () => {
  // The base is Beta(3, 1), whose quantile at q is the cube root of q.
  const debate = single({ votes: votes(2) });
  const opinions = new Map([['a', { up: 2, down: 0, verified: 0, disputed: 0 }]]);
  const standingAt = (quantile) => (100 * (0.25 + quantile ** (4 / 3))) / (0.5 + quantile ** (4 / 3));
  expect(finish(intervalOf(sliceOf(debate), opinions, 'STANDING', topOf(debate).standing, NOW))).toEqual(
    near({ low: standingAt(0.05), high: standingAt(0.95) }, 0),
  );
});

test.each([
  [{}, 0.8],
  [{ ' it  RAINS': true }, 0.4],
  [{ 'It rains': true, 'It is cold': true }, 0.1],
  [{ 'It rains': false }, 0.8],
  [{ 'It rains': false, 'It is cold': false }, 0.95],
])('assuming %j scales a conditional argument by %d', (assumed, multiplier) => {
  const conditions = [
    { text: 'It rains', validity: 40 },
    { text: 'It is cold', validity: 10 },
  ];
  const assume = Object.entries(assumed).map(([condition, holds]) => ({ condition, holds }));
  const { weightedScore, strength, standing } = whatIf(single({ conditions, otherwiseValidity: 95 }), {
    assume,
  }).get('a');
  expect([weightedScore, strength, standing]).toEqual(
    near(
      range(3).map(() => 50 * multiplier),
      9,
    ),
  );
});

test('after one half-life an argument weighs as one of half the relevance', () => {
  const aged = whatIf(single({ createdAt: new Date('2026-05-02') }), { halfLifeDays: 30 }).get('s0');
  expect(aged.strength).toBeCloseTo(topOf(single({ linkage: 25, importance: 25 })).strength, 9);
});

test('a half-life halves a voice after its ceiling', () => {
  const debate = single({ createdAt: new Date('2026-05-02'), authored: true, coherence: 99 });
  expect(whatIf(debate, { halfLifeDays: 30 }).get('s0').standing).toBeCloseTo(
    (100 * (0.25 + 1 / 64)) / (0.5 + 1 / 64),
    9,
  );
});

test('a chain 10,000 deep has cruxes', () => {
  expect(finish(strengthCruxes(sliceOf(tree(10_000, 1)), 1, NOW))).toMatchObject([{ id: 's1' }]);
});

test('a copy differs only in case, spacing and final punctuation', () => {
  const texts = [
    'Straße is  wide',
    ' STRASSE\nis\u00A0wi\u200Bde …?! ',
    'Straße is wide。',
    'Straße is, wide',
    'C',
    'C#',
  ];
  expect(texts.map((text) => texts.findIndex((other) => gistOf(other) === gistOf(text)))).toEqual([
    0, 0, 0, 3, 4, 5,
  ]);
});
