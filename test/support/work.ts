// Counts the work that code does on text, so that a test can tell linear from quadratic without a clock.

import { RegExpParser } from '@eslint-community/regexpp';

const { exec } = RegExp.prototype;
const matchers = new Map();

/**
 * V8 does not say how often a pattern backtracks, so this runs the pattern as the specification does and
 * counts the steps. Each node becomes a function of the search, a position and what has to match after it.
 */
function matcherOf(node, flags, backwards = false) {
  const of = (child) => matcherOf(child, flags, backwards);
  const anyOf = (options) => (search, at, next) => options.some((option) => option(search, at, next));

  if (node.type === 'Alternative')
    return (backwards ? [...node.elements].reverse() : node.elements).map(of).reduceRight(
      (rest, first) => (search, at, next) => first(search, at, (end) => rest(search, end, next)),
      (_search, at, next) => next(at),
    );
  if (node.kind === 'lookahead' || node.kind === 'lookbehind') {
    const look = anyOf(node.alternatives.map((each) => matcherOf(each, flags, node.kind === 'lookbehind')));
    return (search, at, next) => look(search, at, () => true) !== node.negate && next(at);
  }
  if (node.type === 'CapturingGroup') {
    const group = anyOf(node.alternatives.map(of));
    return (search, at, next) =>
      group(search, at, (end) => (search.captures.set(node, search.text.substring(at, end)), next(end)));
  }
  if (node.alternatives) return anyOf(node.alternatives.map(of));
  if (node.type === 'Quantifier') {
    const element = of(node.element);
    const repeat = (search, at, next, count = 0) => {
      const more = () =>
        count < node.max &&
        element(
          search,
          at,
          (end) => (end !== at || count < node.min) && repeat(search, end, next, count + 1),
        );
      if (count < node.min) return more();
      return node.greedy ? more() || next(at) : next(at) || more();
    };
    return repeat;
  }
  if (node.type === 'Backreference')
    return (search, at, next) => {
      const captured = search.captures.get(node.resolved) ?? '';
      search.steps += captured.length;
      return search.text.startsWith(captured, at) && next(at + captured.length);
    };

  // What is left is one character or an anchor, which V8 can test.
  const single = new RegExp(node.raw, `${flags}y`);
  const width = node.type === 'Assertion' ? 0 : 1;
  return (search, at, next) => {
    search.steps++;
    const start = backwards ? at - width : at;
    single.lastIndex = start;
    return start >= 0 && exec.call(single, search.text) !== null && next(backwards ? start : at + width);
  };
}

function stepsOfSearch({ source, flags, global, sticky, unicode, lastIndex }, text) {
  const key = `${source}/${flags}`;
  if (!matchers.has(key)) {
    const pattern = new RegExpParser().parsePattern(source, 0, source.length, { unicode });
    matchers.set(key, matcherOf(pattern, [...flags].filter((flag) => 'imsu'.includes(flag)).join('')));
  }
  const search = { text, steps: 0, captures: new Map() };
  let at = global || sticky ? lastIndex : 0;
  while (at <= text.length && !matchers.get(key)(search, at, () => true) && !sticky) at++;
  return search.steps;
}

/** The characters that each method reads, given its string, its result and its arguments. */
const READ_BY = {
  indexOf: (text, found, _sought, from = 0) => (found < 0 ? text.length : found) - from,
  lastIndexOf: (text, found, _sought, from = text.length) => from - found,
  includes: (text) => text.length,
  split: (text) => text.length,
  replaceAll: (text) => text.length,
  charAt: () => 1,
};

/** The steps of all patterns and string searches during the work. Loops that use neither are not counted. */
async function stepsOf(work) {
  let steps = 0;
  let isCounting = false;
  const count = (measure) => {
    if (isCounting) return;
    isCounting = true;
    steps += measure();
    isCounting = false;
  };
  const originals = Object.fromEntries(Object.keys(READ_BY).map((name) => [name, String.prototype[name]]));
  // Once `exec` is replaced, `test`, `replace`, `split` and the rest all go through it.
  RegExp.prototype.exec = function (text) {
    count(() => stepsOfSearch(this, String(text)));
    return exec.call(this, text);
  };
  for (const [name, read] of Object.entries(READ_BY))
    String.prototype[name] = function (...given) {
      const result = originals[name].apply(this, given);
      count(() => read(this, result, ...given));
      return result;
    };
  try {
    await work();
  } finally {
    RegExp.prototype.exec = exec;
    Object.assign(String.prototype, originals);
  }
  return steps;
}

/** How many times as much work the second doubling of a size adds as the first: 2 if linear, 4 if quadratic. */
export async function growthOf(workOfSize) {
  // What is loaded or built on first use is no part of it.
  await workOfSize(100);
  const steps = [];
  for (const size of [100, 200, 400]) steps.push(await stepsOf(() => workOfSize(size)));
  return (steps[2] - steps[1]) / (steps[1] - steps[0]);
}
