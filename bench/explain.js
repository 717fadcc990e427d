import { randomLcg } from 'd3-random';
import { latencyOf, range } from './measure.js';

const SIZE = 3_500;
const DEPTH = 18;

/** Shaped like the largest real debates: 18 deep, 20 direct reasons, and one claim in ten linked twice. */
function largeDebate() {
  const random = randomLcg(0.5);
  const pick = (items) => items[Math.floor(random() * items.length)];
  const nodes = [{ id: 'large', depth: 0 }];
  const links = new Map();
  const link = (from, to) =>
    links.set(`${from} ${to}`, { fromId: from, toId: to, stance: pick(['SUPPORTS', 'OPPOSES']) });
  for (const n of range(SIZE).slice(1)) {
    const open = nodes.filter(({ depth }) => depth > 0 && depth < DEPTH);
    const parent = n <= 20 ? nodes[0] : n < 20 + DEPTH ? nodes.at(-1) : pick(open);
    link(`l${n}`, parent.id);
    if (n > 40 && n % 10 === 0) link(`l${n}`, pick(open).id);
    nodes.push({ id: `l${n}`, depth: parent.depth + 1 });
  }
  const statements = nodes.map(({ id, depth }) => ({
    id,
    kind: depth ? 'ARGUMENT' : 'BELIEF',
    text: `Claim ${id}`,
  }));
  return JSON.stringify({ format: 'reasongraph', version: 1, statements, links: [...links.values()] });
}

const QUESTIONS = {
  whatIf: 'whatIf(scenario: { remove: ["l1"] }) { strength }',
  cruxes: 'cruxes { gradient ifFalse ifTrue }',
  attribution: 'attribution { points }',
  'breakpoint by conclusion': 'breakpoint(direction: UP) { score }',
  'breakpoint by strength': 'breakpoint(direction: UP, basis: STRENGTH) { score }',
  'interval of the conclusion': 'interval { low high }',
  'interval of the strength': 'interval(basis: STRENGTH) { low high }',
};

export async function benchExplaining({ ask, importFile }) {
  await importFile(largeDebate());
  const figures = {};
  for (const [name, fields] of Object.entries(QUESTIONS))
    figures[name] = await latencyOf(() => ask(`{ belief(id: "large") { ${fields} } }`), 3);
  return figures;
}
