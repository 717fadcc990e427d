import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { finish } from '../../src/common/steps.js';
import { DAY_MS } from '../../src/common/time.js';
import { subjectsOf } from '../../src/debate/scoring/expertise.js';
import { calibrate } from '../../src/trust/core/calibration.js';
import { MODALITIES, RESULTS } from '../../src/trust/core/events.js';
import { learningPath } from '../../src/trust/core/guidance.js';
import { Replay } from '../../src/trust/core/replay.js';
import { SignalGraph } from '../../src/trust/core/signal-graph.js';
import { range } from '../support/debates.js';
import { near, readVectors, trustOfVector } from '../support/vectors.js';

const MODELS = ['CLASSIC', 'PROPORTIONAL'];
const END = 400 * DAY_MS;

function replayOf({ links = [], events }, model = 'CLASSIC') {
  const dependentCounts = new Map();
  for (const { fromId, type } of links)
    if (type === 'PREREQUISITE_OF') dependentCounts.set(fromId, (dependentCounts.get(fromId) ?? 0) + 1);
  const numbered = events.map((event, sequence) => ({ sequence, ...event }));
  return new Replay(numbered, new SignalGraph({ links, dependentCounts }), model);
}

const event = (conceptId, result, day = 0, modality = 'GRILL_RECALL') => ({
  conceptId,
  modality,
  result,
  at: day * DAY_MS,
});
const link = (fromId, toId, inferenceStrength) => ({
  fromId,
  toId,
  inferenceStrength,
  type: 'PREREQUISITE_OF',
});

test.each(readVectors('trust'))('vector $name', (vector) => {
  const { links, events, expected } = trustOfVector(vector);
  const asOf = Date.parse(vector.asOf);
  for (const model of MODELS) {
    const timed = events.map((each) => ({ ...each, at: Date.parse(each.timestamp) }));
    const replay = replayOf({ links, events: timed }, model).playUntil(asOf);
    expect(vector.concepts.map((id) => replay.stateOf(id, asOf))).toMatchObject(near(expected[model]));
  }
});

describe('for any graph and events', () => {
  const ids = range(6).map((n) => `c${n}`);
  const concept = fc.constantFrom(...ids);
  const links = fc.uniqueArray(
    fc.record({
      fromId: concept,
      toId: concept,
      type: fc.constantFrom('PREREQUISITE_OF', 'RELATED_TO'),
      inferenceStrength: fc.constantFrom(0.2, 0.5, 0.5, 1, 1),
    }),
    { selector: ({ fromId, toId, type }) => fromId + toId + type, maxLength: 16, size: 'max' },
  );
  const events = fc.uniqueArray(
    fc.record({
      conceptId: concept,
      modality: fc.constantFrom(...MODALITIES),
      result: fc.constantFrom(...RESULTS),
      at: fc.nat(END),
    }),
    { selector: ({ at }) => at, minLength: 1, maxLength: 14 },
  );
  const cases = fc.record({ links, events, model: fc.constantFrom(...MODELS), pick: fc.nat() });
  const holds = (check) => fc.assert(fc.property(cases, check), { seed: 5, numRuns: 500 });
  const played = (given) => replayOf(given, given.model).playUntil(END);
  const everything = (replay) =>
    ids.map((id) => {
      const { via, events: behind } = replay.provenanceOf(id);
      return [replay.stateOf(id, END), via, behind.map(({ at }) => at)];
    });

  test('the order of edges and of arrival changes nothing', () =>
    holds((given) => {
      const reversed = { ...given, links: given.links.toReversed(), events: given.events.toReversed() };
      expect(everything(played(reversed))).toEqual(everything(played(given)));
    }));

  test('trust at an instant does not depend on later events', () =>
    holds((given) => {
      const { at } = given.events[given.pick % given.events.length];
      const earlier = { ...given, events: given.events.filter((each) => each.at <= at) };
      expect(everything(replayOf(given, given.model).playUntil(at))).toEqual(everything(played(earlier)));
    }));

  test('propagated trust is never verified, and names a path from a concept that was shown', () =>
    holds((given) => {
      const replay = played(given);
      for (const id of ids.filter((each) => given.events.every(({ conceptId }) => conceptId !== each))) {
        const { level } = replay.stateOf(id, END);
        expect(['UNTESTED', 'INFERRED']).toContain(level);
        if (level === 'UNTESTED') continue;
        const { via, events: behind } = replay.provenanceOf(id);
        expect(behind[0].conceptId).toBe(via[0]);
        via.forEach((fromId, hop) =>
          expect(given.links).toContainEqual(expect.objectContaining({ fromId, toId: via[hop + 1] ?? id })),
        );
      }
    }));

  test("in the proportional model, a better result never lowers a concept's own confidence", () =>
    holds(({ events: given, pick }) => {
      const place = pick % given.length;
      const confidences = ['FAILED', 'PARTIAL', 'DEMONSTRATED'].map((result) => {
        const changed = given.with(place, { ...given[place], result });
        return played({ events: changed, model: 'PROPORTIONAL' }).stateOf(given[place].conceptId, END)
          .confidence;
      });
      expect(confidences).toEqual(confidences.toSorted((a, b) => a - b));
    }));

  test('a learning path can be followed, and has all that is lacking', () =>
    holds(({ links: given, pick }) => {
      const needs = new Map(
        ids.map((id) => [id, given.filter(({ toId }) => toId === id).map(({ fromId }) => fromId)]),
      );
      const isVerified = (id) => id === ids[1 + (pick % 5)];
      const steps = learningPath(['c0'], needs, isVerified);
      const known = new Set(ids.filter(isVerified));
      for (const step of steps) {
        for (const id of step) known.add(id);
        expect(step.flatMap((id) => needs.get(id)).filter((id) => !known.has(id))).toEqual([]);
      }
      expect(steps.at(-1)).toContain('c0');
      expect(steps.flat().filter(isVerified)).toEqual([]);
    }));
});

test('the classic model ranks 19 of 20 above 20 of 20, and the proportional one does not', () => {
  const confidenceOf = (failures, model) =>
    replayOf({ events: range(20).map((n) => event('c', n < failures ? 'FAILED' : 'DEMONSTRATED')) }, model)
      .playUntil(0)
      .stateOf('c', 0).confidence;
  expect(MODELS.map((model) => [confidenceOf(1, model), confidenceOf(0, model)])).toEqual(
    near([
      [0.95, 0.3],
      [0.285, 0.3],
    ]),
  );
});

test('a signal takes the strongest path, not the shortest', () => {
  const links = [link('a', 'c', 0.2), link('a', 'b', 1), link('b', 'c', 1)];
  const replay = replayOf({ links, events: [event('a', 'DEMONSTRATED', 0, 'EXTERNAL_OBSERVED')] }).playUntil(
    0,
  );
  expect([replay.stateOf('c', 0).confidence, replay.provenanceOf('c').via]).toEqual([0.4, ['a', 'b']]);
});

test('calibration predicts each event from the trust just before it', () => {
  const events = [
    event('a', 'DEMONSTRATED', 0, 'EXTERNAL_OBSERVED'),
    event('a', 'DEMONSTRATED', 30, 'EXTERNAL_OBSERVED'),
    event('a', 'FAILED', 30, 'EXTERNAL_OBSERVED'),
    event('b', 'DEMONSTRATED', 120),
  ];
  // The predictions are 0.4 for a success and 0.8 for a failure.
  expect(finish(calibrate(replayOf({ events }), new Map([['b', 0.9]]), 120 * DAY_MS))).toEqual(
    near({
      predictions: 2,
      brierScore: 0.5,
      accuracy: 0,
      surpriseRate: 1,
      overconfidence: 0.4,
      underconfidence: 0.3,
      staleShare: 0.5,
      meanClaimGap: 0.6,
      recommendation: expect.stringContaining('too few'),
    }),
  );
});

test('expertise counts on the first belief of every path up, through cycles too', () => {
  const up = (...targetIds) => ({ conceptIds: [], targetIds });
  const about = (...conceptIds) => ({ conceptIds, targetIds: [] });
  const ascents = new Map(
    Object.entries({ a: up('b'), b: up('a', 'x'), c: up('a', 'y'), x: about('p'), y: about('q', 'p') }),
  );
  expect(Object.fromEntries(subjectsOf(ascents))).toEqual({
    a: ['p'],
    b: ['p'],
    c: ['p', 'q'],
    x: ['p'],
    y: ['p', 'q'],
  });
});
