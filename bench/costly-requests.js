// Debates and requests that are small to send and costly to answer. The tests of the limits use them too.
import { asFile, dice, statement } from './debates.js';
import { range } from './measure.js';

function tree(prefix, size, targetOf) {
  const roll = dice(0.5);
  return range(size).map((n) => statement(roll, prefix + n, n > 0 ? prefix + targetOf(n, roll) : undefined));
}

/** Beliefs that each bear on all the others. */
function clique(prefix, size, stanceOf, textOf = (id) => `Belief ${id}`) {
  const ids = range(size).map((n) => prefix + n);
  return {
    statements: ids.map((id, n) => ({ id, kind: 'BELIEF', text: textOf(id), prior: n < size / 2 ? 90 : 10 })),
    links: range(size).flatMap((from) =>
      range(size - 1).map((step) => ({
        fromId: ids[from],
        toId: ids[(from + 1 + step) % size],
        stance: stanceOf(step),
      })),
    ),
  };
}

export const chain = (size) => asFile(tree('chain', size, (n) => n - 1));

/** Each statement has up to twenty reasons. */
export const bushyTree = (prefix, size) => asFile(tree(prefix, size, (n) => Math.floor((n - 1) / 20)));

export function longTexts() {
  const { statements, links } = clique(
    'long',
    8,
    () => 'SUPPORTS',
    (id) => id.padEnd(50_000, ' word'),
  );
  return asFile(statements, links);
}

/** Cycles of 51 beliefs that never settle, each bearing on `cycles`, with the argument `lever` beneath them all. */
export function unsettledCycles(count) {
  const cycles = range(count).map((n) =>
    clique(`cycle${n}-`, 51, (step) => (step < 25 ? 'OPPOSES' : 'SUPPORTS')),
  );
  return asFile(
    [
      { id: 'cycles', kind: 'BELIEF', text: 'Above the cycles' },
      { id: 'lever', kind: 'ARGUMENT', text: 'Beneath the cycles' },
      ...cycles.flatMap(({ statements }) => statements),
    ],
    cycles.flatMap(({ links }, n) => [
      ...links,
      { fromId: `cycle${n}-0`, toId: 'cycles', stance: 'SUPPORTS' },
      { fromId: 'lever', toId: `cycle${n}-1`, stance: 'SUPPORTS' },
    ]),
  );
}

export function outline(size) {
  const lineOf = (n) =>
    `${n % 20 === 1 ? '  ' : '    '}${n % 3 ? '+' : '-'} <Reason ${n}>: Reason ${n} of a long outline.`;
  return ['[Outline]: A long outline.', ...range(size - 1).map((n) => lineOf(n + 1))].join('\n');
}

const nested = (levels, inner) =>
  levels.reduceRight((inside, level) => `${level} { nodes { ${inside} } }`, inner);
const aliases = (fieldOf) =>
  range(50)
    .map((n) => `a${n}: ${fieldOf(n)}`)
    .join(' ');

/** `last` is the number of the chain's last statement. The two trees have the prefixes `tree` and `big`. */
export const costlyQueries = (last) => ({
  'nested-paths': `{ argument(id: "chain${last}") { path { path { path { id } } } } }`,
  'paths-of-a-map':
    '{ belief(id: "chain0") { map(first: 10000) { statements { path { id text createdAt } } } } }',
  'long-texts': `{ belief(id: "long0") { ${nested(Array(5).fill('reasons(first: 7)'), 'text')} } }`,
  'up-and-down': `{ belief(id: "tree0") { ${nested(
    [20, 20, 1, 20, 1, 20].map((first) => `${first > 1 ? 'reasons' : 'bearsOn'}(first: ${first})`),
    'bearsOn(first: 1) { totalCount nodes { id } }',
  )} } }`,
  'long-aliases': `{ belief(id: "big0") { map(first: 10000) { statements { ${'a'.repeat(100_000)}: standing } } } }`,
  'another-model': '{ belief(id: "cycles") { strength(model: DF_QUAD) b: strength(model: BAYESIAN) } }',
  'what-ifs': `{ belief(id: "big0") { ${aliases((n) => `whatIf(scenario: { halfLifeDays: ${n + 1} }) { standing }`)} } }`,
  'small-what-ifs': `{ belief(id: "big0") { ${aliases((n) => `whatIf(scenario: { remove: ["big${n + 1}"] }) { standing }`)} } }`,
  maps: `{ belief(id: "big0") { ${aliases((n) => `map(first: ${10_000 - n}) { truncated }`)} } }`,
  counts: `{ ${aliases((n) => `statements(first: ${n + 1}, held: false) { totalCount }`)} }`,
  searches: `{ ${aliases((n) => `searchStatements(text: "claim", within: "big0", first: ${n + 1}) { score }`)} }`,
});
