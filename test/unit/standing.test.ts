import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { scoreDebate } from '../../src/debate/scoring/score-debate.js';
import { STRENGTH_MODELS } from '../../src/debate/scoring/strength.js';
import { explainerOf } from '../../src/explain/core/debate-explanations.js';
import { argument, belief, debates, opposes, premise, range, supports, votes } from '../support/debates.js';

const NOW = new Date('2026-06-01');
const figuresOf = (debate, id = 's0', model = undefined) => scoreDebate(debate, NOW, model).get(id).figures;
const standingOf = (debate, id) => figuresOf(debate, id).standing;
const written = (id, fields) => argument(id, { authored: true, ...fields });
const plus = (debate, statements, links) => ({
  statements: [...debate.statements, ...statements],
  links: [...debate.links, ...links],
});
const BARE = { statements: [belief('s0')], links: [] };
const single = (fields, flags) => plus(BARE, [argument('a', fields)], [{ ...supports('a', 's0'), ...flags }]);
const verifiedBy = (count) => range(count).map((n) => ({ personId: `p${n}`, review: 'VERIFIED' }));

test('one supporter, then three votes for it, then an objection that seven back', () => {
  expect(standingOf(single({ authored: true }))).toBeCloseTo(52.94, 2);
  const backed = single({ authored: true, votes: votes(3) });
  expect(standingOf(backed)).toBeCloseTo(72.41, 2);
  const opposed = plus(backed, [written('o', { votes: votes(7) })], [opposes('o', 'a')]);
  expect([standingOf(opposed), standingOf(opposed, 'a')]).toEqual([
    expect.closeTo(55.26, 2),
    expect.closeTo(49.25, 2),
  ]);
});

test('one person who writes 100 supporters cannot overturn what eight have rejected', () => {
  const objections = range(3).map((n) => written(`o${n}`, { votes: votes(8) }));
  const rejected = plus(
    single({ authored: true, votes: votes(8, 'DOWN') }),
    objections,
    objections.map(({ id }) => opposes(id, 's0')),
  );
  const ratings = ['coherence', 'linkage', 'importance'].map((figure) => ({
    personId: 'x',
    figure,
    value: 100,
  }));
  const evidence = range(5).map((n) => ({ title: `Source ${n}` }));
  const spam = range(100).map((n) => argument(`x${n}`, { authorId: 'x', ratings, evidence }));
  const flooded = plus(
    rejected,
    spam,
    spam.map(({ id }) => supports(id, 's0')),
  );
  const rounded = (debate) =>
    ['conclusionScore', 'strength', 'standing'].map((score) => Math.round(figuresOf(debate)[score]));
  expect([rounded(rejected), rounded(flooded).slice(1)]).toEqual([
    [45, 6, 15],
    [100, 18],
  ]);
});

test("a belief's prior has no part in its standing", () => {
  expect(standingOf({ statements: [belief('s0', { prior: 99 })], links: [] })).toBe(50);
});

test.each([
  ['an imported argument', {}, {}, 0.99 ** 4],
  ['an authored one', { authored: true }, {}, 1 / 32],
  ['one whose file names an author', { authorId: 'ann', authored: false }, {}, 1 / 32],
  ['one with two up votes', { authored: true, votes: votes(2) }, {}, 9 / 32],
  [
    'one whose best source three have verified',
    { authored: true, votes: votes(1), evidence: [{ reviews: verifiedBy(2) }, { reviews: verifiedBy(3) }] },
    {},
    13 / 32,
  ],
  ['one that comes by an unconfirmed link', { votes: votes(50) }, { unconfirmed: true }, 1 / 32],
])('the voice of %s', (_, fields, flags, voice) => {
  expect(standingOf(single({ coherence: 99, ...fields }, flags))).toBeCloseTo(
    (100 * (0.25 + voice)) / (0.5 + voice),
    9,
  );
});

describe('a premise', () => {
  // A belief with no reasons has its prior as its strength.
  const resting = (fields, ...priors) =>
    plus(
      single(fields),
      priors.map((prior, n) => belief(`p${n}`, { prior })),
      priors.map((_, n) => premise(`p${n}`, 'a')),
    );

  test.each(STRENGTH_MODELS)('takes an argument at 90 to 22.5 when it falls to 12.5, by %s', (model) => {
    expect(figuresOf(resting({ coherence: 90 }, 80, 12.5), 'a', model).strength).toBeCloseTo(22.5, 9);
  });

  test.each([10, 50, 90])('that is unchallenged leaves an argument of coherence %d as it is', (coherence) => {
    const { standing, strength } = figuresOf(resting({ coherence }, 50, 50), 'a');
    expect([standing, strength]).toEqual([expect.closeTo(coherence, 9), expect.closeTo(coherence, 9)]);
  });

  test("that stands well lifts an imported argument's standing, and not an authored one's", () => {
    const lifted = (fields) => plus(single(fields), [argument('p', { coherence: 90 })], [premise('p', 'a')]);
    expect([standingOf(lifted({}), 'a'), standingOf(lifted({ authored: true }), 'a')]).toEqual([
      expect.closeTo(90, 9),
      50,
    ]);
  });

  test('counts as a supporter in ReasonRank and the conclusion score', () => {
    const debate = resting({}, 30);
    const plain = { ...debate, links: debate.links.map(({ fromId, toId }) => supports(fromId, toId)) };
    expect(figuresOf(debate).conclusionScore).toBe(figuresOf(plain).conclusionScore);
  });

  test('that is held counts for nothing', () => {
    const debate = plus(single({}), [argument('p', { coherence: 1, held: true })], [premise('p', 'a')]);
    expect(standingOf(debate, 'a')).toBe(50);
  });
});

test('a repeated source is marked, and counts in no score', () => {
  const evidence = [
    { title: 'A trial', url: 'https://example.org/trial' },
    { title: 'A diary' },
    { title: 'A diary', url: 'https://example.org/diary' },
  ];
  const copies = [
    { title: 'Another name', url: 'HTTPS://example.org/trial', reviews: verifiedBy(9), publishedAt: NOW },
    { title: ' a  DIARY', quality: 100 },
    { title: 'A trial' },
  ];
  const scored = (items) =>
    scoreDebate(
      single({
        authored: true,
        createdAt: new Date('2020-01-01'),
        evidence: items.map((item, n) => ({ id: `e${n}`, ...item })),
      }),
      NOW,
    ).get('a');
  const repeated = scored([...evidence, ...copies]);
  expect(repeated.figures).toEqual(scored(evidence).figures);
  expect(repeated.evidence.map((item) => item.repeated)).toEqual([false, false, false, true, true, true]);
  expect(scored([{}, {}]).evidence.map((item) => item.repeated)).toEqual([false, false]);
});

describe('on graphs without cycles', () => {
  const holds = (...parts) =>
    fc.assert(fc.property(debates('shared'), fc.nat(), ...parts), { seed: 16, numRuns: 300 });
  const pick = (statements, n) => statements[n % statements.length];

  test('a new objection never raises its target, nor a new supporter lower it', () =>
    holds(fc.nat(100), fc.nat(9), (debate, n, coherence, count) => {
      const { id } = pick(debate.statements, n);
      const added = [written('new', { coherence, votes: votes(count) })];
      const before = standingOf(debate, id);
      expect(standingOf(plus(debate, added, [opposes('new', id)]), id)).toBeLessThanOrEqual(before + 1e-9);
      expect(standingOf(plus(debate, added, [supports('new', id)]), id)).toBeGreaterThanOrEqual(
        before - 1e-9,
      );
    }));

  test("an up vote never lowers an argument's standing, nor a down vote raise it", () =>
    holds((debate, n) => {
      const voted = pick(debate.statements, n);
      fc.pre(voted.kind === 'ARGUMENT');
      const after = (direction) => {
        const changed = { ...voted, votes: [...(voted.votes ?? []), ...votes(1, direction)] };
        return standingOf(
          { ...debate, statements: debate.statements.map((each) => (each === voted ? changed : each)) },
          voted.id,
        );
      };
      expect(after('UP')).toBeGreaterThanOrEqual(standingOf(debate, voted.id) - 1e-9);
      expect(after('DOWN')).toBeLessThanOrEqual(standingOf(debate, voted.id) + 1e-9);
    }));

  test('any number of reasons that nobody backs add less than 1/16 to a side', () =>
    holds(fc.array(fc.boolean(), { minLength: 1, maxLength: 40 }), (debate, _, kinds) => {
      // With supporters alone, the belief's standing tells what they come to.
      const oneSided = {
        ...debate,
        links: debate.links.filter(({ toId, stance }) => toId !== 's0' || stance === 'SUPPORTS'),
      };
      const supportIn = (each) => (standingOf(each) / 2 - 25) / (100 - standingOf(each));
      const best = { coherence: 100, linkage: 100, importance: 100 };
      const flooded = plus(
        oneSided,
        kinds.map((authored, n) => argument(`x${n}`, { ...best, authored })),
        kinds.map((authored, n) => ({ ...supports(`x${n}`, 's0'), unconfirmed: !authored })),
      );
      const gain = supportIn(flooded) - supportIn(oneSided);
      expect([gain > 0, gain < 1 / 16]).toEqual([true, true]);
    }));
});

describe('a verdict', () => {
  const verdictOn = (debate) => explainerOf(debate, NOW).verdictOn('s0');

  test('has no level with no reasons, or only held ones', () => {
    const none = { standing: 50, level: null, summary: 'It has no reasons yet, for or against.', votes: 0 };
    expect([verdictOn(BARE), verdictOn(single({ held: true, votes: votes(2) }))]).toEqual([none, none]);
  });

  test('says when a side is empty, and when nobody has voted', () => {
    expect(verdictOn(single({ text: 'It works!' })).summary).toBe(
      'The only reason for it is “It works!” Nothing has been said against it. There are no votes on its direct reasons yet.',
    );
  });

  test('names the loudest reason on each side, which need not stand highest', () => {
    const debate = plus(
      single({ authored: true, coherence: 99 }),
      [
        written('b', { title: 'Backed', votes: votes(2) }),
        written('c'),
        written('d', { coherence: 60 }),
        written('e', { votes: votes(1, 'DOWN') }),
      ],
      [supports('b', 's0'), ...['c', 'd', 'e'].map((id) => opposes(id, 's0'))],
    );
    expect(verdictOn(debate)).toMatchObject({
      summary: 'The main reason for it is “Backed”. The main reason against it is “Argument d”.',
      votes: 3,
    });
  });
});
