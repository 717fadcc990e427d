import { readdirSync, readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { loadSeeds } from '../../src/app/seeds.js';
import { packagePath } from '../../src/common/package-path.js';
import { useService } from '../support/service.js';

const service = useService();
const read = (file) => readFileSync(packagePath(`cypher/browser/${file}`), 'utf8');
const queries = readdirSync(packagePath('cypher/browser')).filter((file) => file.endsWith('.cypher'));

test('every saved query finds something in the example data, and changes nothing', async () => {
  await loadSeeds(service.graph);
  const before = await service.snapshot();
  const findingNothing = [];
  for (const file of queries) {
    const rows = await service.cypher(read(file));
    const isBlank = (column) => rows.every((row) => row[column] === null);
    if (rows.length === 0 || Object.keys(rows[0]).some(isBlank)) findingNothing.push(file);
  }
  expect(queries.length).toBeGreaterThanOrEqual(12);
  expect(findingNothing).toEqual([]);
  expect(await service.snapshot()).toEqual(before);
});

test('the queries give the verdicts that the API gives, and none without reasons', async () => {
  await loadSeeds(service.graph);
  await service.ann.believe('bare');
  for (const [id, stance, votes] of [
    ['even', 'SUPPORTS', 0],
    ['doubted', 'OPPOSES', 1],
  ]) {
    await service.ann.believe(id);
    await service.ann.argue(`${id}-reason`, stance, id);
    if (votes) await service.bob.vote(`${id}-reason`, 'UP');
  }
  const beliefs = await service.ann.get(
    '{ beliefs { nodes { text verdict { level } interpretation(basis: STANDING) { level score } } } }',
  );
  const expected = beliefs.nodes.map(({ text, verdict, interpretation: { level, score } }) => [
    verdict.level && level,
    score,
    text,
  ]);
  expect(new Set(expected.map(([level]) => level)).size).toBe(6);
  const verdictsOf = async (file) =>
    (await service.cypher(read(file))).map(({ verdict, standing, text }) => [
      verdict,
      Number(standing),
      text,
    ]);
  expect((await verdictsOf('beliefs.cypher')).sort()).toEqual(expected.sort());
  for (const file of ['most-contested.cypher', 'scores-disagree.cypher'])
    for (const row of await verdictsOf(file)) expect(expected).toContainEqual(row);
});

test('the breakdown’s terms average to the conclusion score', async () => {
  await loadSeeds(service.graph);
  const rows = await service.cypher(read('conclusion-breakdown.cypher'));
  const terms = rows.flatMap(({ countsAs }) => countsAs ?? []);
  const belief = await service.ann.get('{ belief(id: "car-free") { conclusionScore } }');
  expect(terms.reduce((sum, term) => sum + term) / terms.length).toBeCloseTo(belief.conclusionScore, 1);
});

test('a caption leads with the verdict or the whole standing, and follows a change', async () => {
  const captionOf = async (label, id) => {
    const [, template] = new RegExp(`node\\.${label} \\{[^}]*caption: '(.*)'`).exec(read('style.grass'));
    const [{ node }] = await service.cypher('MATCH (node:Statement {id: $id}) RETURN node', { id });
    return template.replace(/\{(\w+)\}/g, (_, name) => node.properties[name]);
  };
  await service.ann.believe('tea');
  expect(await captionOf('Belief', 'tea')).toBe('No reasons yet · Belief tea');
  await service.ann.argue('calms', 'SUPPORTS', 'tea');
  expect(await captionOf('Belief', 'tea')).toBe('Contested 53 · Belief tea');
  await service.bob.vote('calms', 'UP');
  expect(await captionOf('Argument', 'calms')).toBe('67 · Argument calms');
  await service.expectScoresRight();
});
