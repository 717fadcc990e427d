import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { scoreDebate } from '../../src/beliefs/core/score-debate.js';
import { scoreOn, verdictOf, VERDICTS } from '../../src/beliefs/core/interpretation.js';
import { groupsOf, verticesOf } from '../../src/beliefs/core/network.js';
import { baseOf, strengthen } from '../../src/beliefs/core/strength.js';
import { gistOf } from '../../src/beliefs/core/wording.js';
import { finish } from '../../src/common/steps.js';
import { breakpointOf } from '../../src/explain/core/breakpoint.js';
import { cruxesOf } from '../../src/explain/core/cruxes.js';
import { explainDebate } from '../../src/explain/core/debate-explanations.js';
import { intervalOf } from '../../src/explain/core/interval.js';
import { play } from '../../src/explain/core/scenario.js';
import { scenesIn, stage } from '../../src/explain/core/scene.js';
import { paced } from '../../src/explain/service/pacing.js';
import { argument, belief, debates, opposes, range, supports, tree } from '../support/debates.js';

const NOW = new Date('2026-06-01');
const BASES = ['CONCLUSION', 'STRENGTH'];

const sceneOf = ({ statements, links }) =>
  scenesIn(new Map(statements.map((record) => [record.id, stage(record, NOW)])), links)('s0');
const topOf = (debate, now = NOW, model = undefined) => scoreDebate(debate, now, model).get('s0').figures;
function whatIf(debate, scenario, scene = sceneOf(debate)) {
  const cast = {
    idOf: (id) => id,
    recordOf: (id) => ({ record: debate.statements.find((each) => each.id === id) }),
  };
  const vertices = finish(play(scene, scenario, cast, NOW));
  return new Map([...vertices].map(([id, { standing, strength }]) => [id, { ...standing, strength }]));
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

/** The belief's strength with one base replaced, by scoring the whole debate. */
function strengthWith({ statements, links }, id, baseFrom) {
  const vertices = verticesOf({ statements: statements.map((record) => stage(record, NOW)), links });
  finish(
    strengthen(groupsOf(vertices), 'QUADRATIC_ENERGY', (vertex) =>
      (vertex.id === id ? baseFrom : Number)(baseOf(vertex.subject, NOW)),
    ),
  );
  return vertices.get('s0').strength;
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
          statements: [...statements, argument('new', added)],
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
      const scene = sceneOf(debate);
      for (const staged of scene.statements.values()) staged.stored = before.get(staged.id).figures;
      const { id, kind } = debate.picked;
      for (const scenario of [
        { remove: [id] },
        { change: [{ id, to: kind === 'BELIEF' ? { prior: 5 } : { linkage: 95 } }] },
        { add: [{ text: 'New', toId: id, stance: 'SUPPORTS' }] },
      ]) {
        const quick = whatIf(debate, scenario, scene);
        for (const [each, figures] of whatIf(debate, scenario))
          expect(quick.get(each) ?? before.get(each).figures).toMatchObject(figures);
      }
    }));

  test('cruxes agree with finite differences, and with the base at either end', () =>
    holds((debate) => {
      fc.pre(topOf(debate).converged);
      const cruxes = finish(cruxesOf(sceneOf(debate), 200, NOW));
      for (const { id, gradient, ifFalse, ifTrue } of cruxes) {
        const [below, above] = [-1e-5, 1e-5].map((step) => strengthWith(debate, id, (base) => base + step));
        expect(gradient).toBeCloseTo((above - below) / 100 / 2e-5, 4);
        expect(ifFalse).toBeCloseTo(
          strengthWith(debate, id, () => 0),
          8,
        );
        expect(ifTrue).toBeCloseTo(
          strengthWith(debate, id, () => 1),
          8,
        );
      }
      const sizes = cruxes.map(({ gradient }) => Math.abs(gradient).toFixed(9));
      expect(sizes).toEqual(sizes.toSorted((a, b) => b - a));
    }, 50));

  test('shares add up to strength minus prior, and none has the wrong sign', () =>
    holds((debate) => {
      fc.pre(topOf(debate).converged);
      const { attribution } = explainDebate(debate, NOW).get('s0');
      expect(attribution.reduce((total, { points }) => total + points, 0)).toBeCloseTo(
        topOf(debate).strength - 50,
        8,
      );
      expect(
        attribution.filter(({ stance, points }) => (stance === 'SUPPORTS' ? points < 0 : points > 0)),
      ).toEqual([]);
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
        const breakpoint = finish(breakpointOf(sceneOf(debate), sign > 0 ? 'UP' : 'DOWN', basis, NOW));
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
          finish(intervalOf(sceneOf(each), new Map(), basis, score, NOW)),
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
      intervalOf(sceneOf(debate), opinions, basis, scoreOn(basis, topOf(debate)), NOW),
    );
    return high - low;
  });
  expect(widths).toEqual(widths.toSorted((a, b) => b - a));
  expect(widths[3]).toBeLessThan(widths[0] / 5);
});

test('sampled shares are near the exact ones, equal for equal reasons, and still add up', () => {
  const exact = tree(13, 12);
  // A reason of no relevance is worth nothing, and tips the count over to sampling.
  const idle = range(2).map((n) => argument(`idle${n}`, { linkage: 0, importance: 0 }));
  const sampled = {
    statements: [...exact.statements, ...idle],
    links: [...exact.links, ...idle.map(({ id }) => opposes(id, 's0'))],
  };
  const [known, drawn] = [exact, sampled].map(
    (debate) =>
      new Map(
        explainDebate(debate, NOW)
          .get('s0')
          .attribution.map(({ id, points }) => [id, points]),
      ),
  );
  for (const [id, points] of drawn) expect(points).toBeCloseTo(known.get(id) ?? 0, 0);
  expect([...drawn.values()].reduce((a, b) => a + b)).toBeCloseTo(topOf(sampled).strength - 50, 8);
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
  const { weightedScore, strength } = whatIf(single({ conditions, otherwiseValidity: 95 }), { assume }).get(
    'a',
  );
  expect([weightedScore, strength]).toEqual([
    expect.closeTo(50 * multiplier, 9),
    expect.closeTo(50 * multiplier, 9),
  ]);
});

test('after one half-life an argument weighs as one of half the relevance', () => {
  const aged = whatIf(single({ createdAt: new Date('2026-05-02') }), { halfLifeDays: 30 }).get('s0');
  expect(aged.strength).toBeCloseTo(topOf(single({ linkage: 25, importance: 25 })).strength, 9);
});

test('a chain 10,000 deep has cruxes', () => {
  expect(finish(cruxesOf(sceneOf(tree(10_000, 1)), 1, NOW))).toMatchObject([{ id: 's1' }]);
});

test("endless work lets others run, and ends at the request's limit", async () => {
  let turns = 0;
  const timer = setInterval(() => turns++, 0);
  function* endless() {
    for (;;) yield turns > 3 ? 1e7 : 0;
  }
  const reader = {};
  await expect(paced(reader, endless())).rejects.toMatchObject({ code: 'LIMIT_EXCEEDED' });
  clearInterval(timer);
  await expect(paced(reader, [].values())).rejects.toMatchObject({ details: { limit: 'explainSteps' } });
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
