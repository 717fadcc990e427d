// Made-up debates, the same on every run.
import { randomLcg } from 'd3-random';
import { range } from './measure.js';
import { sized } from './smoke.js';

export const DEBATE_SIZE = sized(200, 30);
export const DEBATES = sized(500, 20);
export const LARGE = { id: 'large', size: sized(3_500, 80), depth: 18 };

const WORDS =
  `because cities councils costs evidence fewer funding health households land likely local more noise people
  prices public rents risk roads schools shows streets studies taxes than the their traffic would years`.split(
    /\s+/,
  );

export function dice(seed) {
  const random = randomLcg(seed);
  const below = (count) => Math.floor(random() * count);
  return { random, below, pick: (items) => items[below(items.length)] };
}

export const idOf = (debate, n = 0) => `d${debate}s${n}`;
export const asFile = (statements, links) =>
  JSON.stringify({ format: 'reasongraph', version: 1, statements, links });

/** An argument for or against `toId`, or without one a belief. */
export function statement({ below, pick }, id, toId) {
  const text = `Claim ${id}: ${range(14)
    .map(() => pick(WORDS))
    .join(' ')}.`;
  if (toId === undefined) return { id, kind: 'BELIEF', text };
  const [coherence, linkage, importance] = range(3).map(() => 20 + below(76));
  return {
    id,
    kind: 'ARGUMENT',
    text,
    toId,
    stance: pick(['SUPPORTS', 'OPPOSES']),
    coherence,
    linkage,
    importance,
  };
}

/** A belief, 24 direct reasons, 120 replies to those, and the rest deeper down. */
export function debate(number) {
  const roll = dice(number + 1);
  const targetOf = (n) => (n <= 24 ? 0 : n <= 144 ? 1 + roll.below(24) : 25 + roll.below(n - 25));
  return range(DEBATE_SIZE).map((n) =>
    statement(roll, idOf(number, n), n > 0 ? idOf(number, targetOf(n)) : undefined),
  );
}

export const debates = (from, count) => range(count).flatMap((n) => debate(from + n));

/** Shaped like the largest real debates: 18 deep, 20 direct reasons, and, unless it is a tree, one claim in ten linked twice. */
export function largeDebate({ id: topId = LARGE.id, prefix = 'l', isTree = false } = {}) {
  const roll = dice(0.5);
  const statements = [statement(roll, topId)];
  const links = [];
  const open = [];
  for (const n of range(LARGE.size).slice(1)) {
    const parent = n <= 20 ? { id: topId, depth: 0 } : n < 20 + LARGE.depth ? open.at(-1) : roll.pick(open);
    const id = prefix + n;
    statements.push(statement(roll, id, parent.id));
    const second = n > 40 && n % 10 === 0 && roll.pick(open);
    if (!isTree && second && second !== parent)
      links.push({ fromId: id, toId: second.id, stance: 'SUPPORTS' });
    if (parent.depth + 1 < LARGE.depth) open.push({ id, depth: parent.depth + 1 });
  }
  return asFile(statements, links);
}
