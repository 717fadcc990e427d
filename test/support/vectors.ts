import { readFileSync } from 'node:fs';
import { expect } from 'vitest';

export const readVectors = (name) =>
  JSON.parse(readFileSync(new URL(`../fixtures/vectors/${name}.json`, import.meta.url), 'utf8'));

const times = (count, make) => Array.from({ length: count }, (_, index) => make(index));

/** Spells a scoring vector, which has counts, as records, which have people. */
export function debateOfVector({ nodes, edges }) {
  const statements = nodes.map(({ id, kind, createdAt, conditional, magnitudes, fallacies, ...rest }) =>
    kind === 'BELIEF'
      ? { id, kind, text: id }
      : {
          ...rest,
          id,
          kind,
          text: id,
          createdAt: createdAt && new Date(createdAt),
          fallacies: times(fallacies ?? 0, (index) => `fallacy ${index}`),
          conditions: conditional ? [{ text: 'if so', validity: 50 }] : [],
          stakeholderImpacts: magnitudes?.map((magnitude) => ({ stakeholder: 'someone', magnitude })),
          votes: rest.votes?.map((vote, index) => ({ personId: `voter-${index}`, ...vote })),
          evidence: rest.evidence?.map(({ quality, publishedAt, verified = 0, disputed = 0 }, n) => ({
            title: `Source ${n}`,
            quality,
            publishedAt: publishedAt && new Date(publishedAt),
            reviews: times(verified + disputed, (index) => ({
              personId: `reviewer-${index}`,
              review: index < verified ? 'VERIFIED' : 'DISPUTED',
            })),
          })),
        },
  );
  return { statements, links: edges.map(({ from, to, ...rest }) => ({ fromId: from, toId: to, ...rest })) };
}

/** Matches the same structure with every number within the tolerance. */
export function near(expected, digits = 6) {
  if (typeof expected === 'number') return expect.closeTo(expected, digits);
  if (Array.isArray(expected)) return expected.map((item) => near(item, digits));
  if (expected?.constructor !== Object) return expected;
  return Object.fromEntries(Object.entries(expected).map(([key, item]) => [key, near(item, digits)]));
}

const LINK_TYPES = {
  prerequisite: 'PREREQUISITE_OF',
  component_of: 'COMPONENT_OF',
  related_to: 'RELATED_TO',
};

/** Spells a trust vector as the API does. The expected states are in the order of its concepts. */
export function trustOfVector({ concepts, edges, events, expected, expectedProportional }) {
  const spelt = (name) => name.toUpperCase().replace(':', '_');
  const statesOf = (states) => concepts.map((id) => ({ ...states[id], level: spelt(states[id].level) }));
  return {
    links: edges.map(({ from, to, type, inferenceStrength }) => ({
      fromId: from,
      toId: to,
      type: LINK_TYPES[type],
      inferenceStrength,
    })),
    events: events.map((event) => ({
      ...event,
      modality: spelt(event.modality),
      result: spelt(event.result),
    })),
    expected: { CLASSIC: statesOf(expected), PROPORTIONAL: statesOf(expectedProportional) },
  };
}
