import fc from 'fast-check';

export const belief = (id, fields) => ({ id, kind: 'BELIEF', text: `Belief ${id}`, ...fields });
export const argument = (id, fields) => ({ id, kind: 'ARGUMENT', text: `Argument ${id}`, ...fields });
export const supports = (fromId, toId) => ({ fromId, toId, stance: 'SUPPORTS' });
export const opposes = (fromId, toId) => ({ fromId, toId, stance: 'OPPOSES' });
export const premise = (fromId, toId) => ({ ...supports(fromId, toId), premise: true });
/** Votes by so many different people. */
export const votes = (count, direction = 'UP') =>
  Array.from({ length: count }, (_, n) => ({ personId: `${direction} ${n}`, direction }));
export const range = (count) => Array.from({ length: count }, (_, index) => index);

/** A belief `<prefix>0` with arguments beneath it, each statement having up to `width` reasons. */
export function tree(size, width, prefix = 's') {
  return {
    statements: range(size).map((n) =>
      n === 0 ? belief(prefix + n) : argument(prefix + n, { coherence: (n * 37) % 101 }),
    ),
    links: range(size)
      .slice(1)
      .map((n) => (n % 3 === 0 ? opposes : supports)(prefix + n, prefix + Math.floor((n - 1) / width))),
  };
}

const figure = fc.integer({ min: 0, max: 100 });
const date = fc.date({ min: new Date('2021-01-01'), max: new Date('2026-06-01'), noInvalidDate: true });
const byPeople = (opinion, maxLength) =>
  fc
    .array(opinion, { maxLength })
    .map((opinions) => opinions.map((each, n) => ({ personId: `p${n}`, ...each })));

const argumentFields = fc.record(
  {
    createdAt: date,
    authored: fc.constant(true),
    coherence: figure,
    linkage: figure,
    importance: figure,
    fallacies: fc.subarray(['straw man', 'false dilemma']),
    conditions: fc.subarray([{ text: 'If it rains', validity: 40 }]),
    votes: byPeople(
      fc.record({ direction: fc.constantFrom('UP', 'UP', 'DOWN'), expertise: fc.constantFrom(0, 0.5) }),
      4,
    ),
    evidence: fc.array(
      fc.record({
        title: fc.constantFrom('A source', 'Another source'),
        quality: figure,
        reviews: byPeople(fc.record({ review: fc.constantFrom('VERIFIED', 'VERIFIED', 'DISPUTED') }), 6),
      }),
      { maxLength: 2 },
    ),
  },
  { requiredKeys: [] },
);

const flags = fc.constantFrom({}, {}, {}, { premise: true }, { premise: true }, { unconfirmed: true });

/** Debates beneath the belief `s0`: trees, then with shared reasons, then with cycles too. */
export const debates = (shape: 'trees' | 'shared' | 'cycles', maxLength = 12) =>
  fc
    .tuple(
      fc.array(
        fc.tuple(fc.nat(), fc.boolean(), fc.integer({ min: 0, max: 6 }), argumentFields, figure, flags),
        {
          minLength: 1,
          maxLength,
        },
      ),
      fc.array(fc.tuple(fc.nat(), fc.nat(), fc.boolean(), flags), { maxLength: shape === 'trees' ? 0 : 8 }),
    )
    .map(([rows, extras]) => {
      const statements = [belief('s0')];
      const links = new Map();
      const link = (from, to, pro, flag) => {
        const mayBePremise = pro && statements[to].kind === 'ARGUMENT';
        const plain = (pro ? supports : opposes)(`s${from}`, `s${to}`);
        if (from !== to)
          links.set(`${from} ${to}`, flag.premise && !mayBePremise ? plain : { ...plain, ...flag });
      };
      for (const [parent, pro, kind, fields, prior, flag] of rows) {
        const n = statements.length;
        statements.push(kind === 0 ? belief(`s${n}`, { prior }) : argument(`s${n}`, fields));
        link(n, parent % n, pro, flag);
      }
      for (const [a, b, pro, flag] of extras) {
        const ends = [a % statements.length, b % statements.length];
        link(...(shape === 'cycles' ? ends : ends.sort((x, y) => y - x)), pro, flag);
      }
      return { statements, links: [...links.values()] };
    });
