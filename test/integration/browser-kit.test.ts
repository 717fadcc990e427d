import { readdirSync, readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { loadSeeds } from '../../src/app/seeds.js';
import { packagePath } from '../../src/common/package-path.js';
import { useService } from '../support/service.js';

const service = useService();
const read = (file) => readFileSync(packagePath(`cypher/browser/${file}`), 'utf8');
const queries = readdirSync(packagePath('cypher/browser')).filter((file) => file.endsWith('.cypher'));

async function captionOf(label, id) {
  const [, template] = new RegExp(`node\\.${label} \\{[^}]*caption: '(.*)'`).exec(read('style.grass'));
  const [{ node }] = await service.cypher(`MATCH (node:${label} {id: $id}) RETURN node`, { id });
  return template.replace(/\{(\w+)\}/g, (_, name) => node.properties[name]);
}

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

test('a query shows one space, though another has the same ids', async () => {
  await loadSeeds(service.graph);
  const ofOneSpace = queries.filter((file) => file !== 'spaces.cypher');
  const answersIn = async (space) => {
    const answers = {};
    for (const file of ofOneSpace) {
      const rows = await service.cypher(read(file).replace("WITH 'default' AS", `WITH '${space}' AS`));
      answers[file] = rows.map((row) => JSON.stringify(row)).sort();
    }
    return answers;
  };
  const alone = await answersIn('default');
  expect(Object.values(await answersIn('team')).flat()).toEqual([]);

  // All the example data moves to the team, and is then loaded into the default space again.
  await service.ann.get('mutation { createSpace(id: "team", name: "Team") { id } }');
  await service.editByHand("MATCH (n {space: 'default'}) SET n.space = 'team'");
  const moved = await answersIn('team');
  expect(Object.values(await answersIn('default')).flat()).toEqual([]);
  await loadSeeds(service.graph);
  const beside = await answersIn('default');

  expect(await answersIn('team')).toEqual(moved);
  for (const file of ofOneSpace) {
    expect([file, moved[file].length, beside[file].length]).toEqual([
      file,
      alone[file].length,
      alone[file].length,
    ]);
    expect(beside[file].join()).not.toContain('"space":"team"');
  }
  const beliefs = alone['beliefs.cypher'].length;
  const spaces = await service.cypher(read('spaces.cypher'));
  expect(spaces.map((row) => [row.id, row.private, Number(row.beliefs), Number(row.members)])).toEqual([
    ['default', false, beliefs, 0],
    ['team', true, beliefs, 1],
  ]);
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
  await service.ann.believe('tea');
  expect(await captionOf('Belief', 'tea')).toBe('No reasons yet · Belief tea');
  await service.ann.argue('calms', 'SUPPORTS', 'tea');
  expect(await captionOf('Belief', 'tea')).toBe('Contested 53 · Belief tea');
  await service.bob.vote('calms', 'UP');
  expect(await captionOf('Argument', 'calms')).toBe('67 · Argument calms');
  await service.expectScoresRight();
});

test('a space and an invitation have captions', async () => {
  await service.ann.get('mutation { createSpace(id: "team", name: "Tea team") { id } }');
  const { id } = await service
    .in('team')
    .as('ann')
    .get('mutation { createSpaceInvitation(roles: []) { id } }');
  expect(await captionOf('Space', 'team')).toBe('team · Tea team');
  expect(await captionOf('Invitation', id)).toBe('Invitation to team');
});
