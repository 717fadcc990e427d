import { readFileSync } from 'node:fs';
import { connectedGroups } from '../dist/common/graph.js';
import { readLearningFile } from '../dist/formats/learning/detect.js';
import { MODALITIES, RESULTS } from '../dist/trust/core/events.js';
import { latencyOf, range } from './measure.js';
import { sized } from './smoke.js';

export const CONCEPTS = sized(1_600, 100);

/** 1,600 concepts in 32 layers, each with two prerequisites in the layer before. */
export function madeUpCurriculum(prefix = '') {
  const rows = range(CONCEPTS - 50).flatMap((n) =>
    [0, 7].map((shift) => `${prefix}c${n - (n % 50) + ((n + shift) % 50)},${prefix}c${n + 50}`),
  );
  return ['prerequisite,concept', ...rows].join('\n');
}

function deepestOf(links) {
  const needs = new Map();
  for (const { fromId, toId } of links) needs.set(toId, [...(needs.get(toId) ?? []), fromId]);
  const depths = new Map();
  for (const id of connectedGroups(needs.keys(), (each) => needs.get(each) ?? []).flat())
    depths.set(id, 1 + Math.max(0, ...(needs.get(id) ?? []).map((each) => depths.get(each) ?? 0)));
  return [...depths].sort((a, b) => b[1] - a[1]).map(([id]) => id);
}

export function eventsOf(personId, count, conceptIds) {
  return range(count).map((n) => ({
    personId,
    conceptId: conceptIds[(n * 7_919) % conceptIds.length],
    modality: MODALITIES[n % MODALITIES.length],
    result: RESULTS[n % 7 === 0 ? 2 : Number(n % 5 === 0)],
    timestamp: new Date(Date.UTC(2024, 0, 1, n)).toISOString(),
  }));
}

export async function benchTrust(fixture, { concepts: paths }) {
  const { ask, importFile } = await fixture.service();
  const files = paths?.map((path) => readFileSync(path, 'utf8')) ?? [madeUpCurriculum()];
  for (const content of files) await importFile(content);
  const ids = deepestOf(
    files.flatMap((content) => {
      const file = readLearningFile(content);
      if (file?.kind !== 'concepts') throw new Error('--concepts takes files of concepts.');
      return file.links.map(({ value }) => value);
    }),
  );
  const [pupils, taught] = [range(sized(30, 2)).map((n) => `pupil${n}`), ids.slice(-20)];
  const events = [
    ...eventsOf('veteran', sized(10_000, 50), ids),
    ...pupils.flatMap((id) => eventsOf(id, 60, taught)),
  ];
  await importFile(JSON.stringify(events));

  const timed = (query, variables) => latencyOf(() => ask(query, variables));
  const of = (personId, fields) =>
    timed(`query ($id: ID!) { person(id: "${personId}") { ${fields} } }`, { id: ids[0] });
  return {
    'learning-path': await of('pupil0', 'learningPath(conceptId: $id) { concepts { name } }'),
    'trust-10000-events': await of('veteran', 'trust(conceptId: $id) { level decayedConfidence }'),
    'trust-grid': await timed(
      'query ($pupils: [ID!]!, $taught: [ID!]) { people(ids: $pupils) { trusts(conceptIds: $taught) { nodes { level decayedConfidence } } } }',
      { pupils, taught },
    ),
  };
}
