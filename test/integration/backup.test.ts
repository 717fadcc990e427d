import { Readable } from 'node:stream';
import { expect, onTestFinished, test } from 'vitest';
import { useCli } from '../support/cli.js';
import { range, tree } from '../support/debates.js';
import { storeOneOfEverything } from '../support/rich-graph.js';
import { address, startInstance, useService } from '../support/service.js';

const service = useService();
const cli = useCli({ NEO4J_URI: address?.uri, NEO4J_PASSWORD: address?.password });

async function backUp(onLine = () => undefined) {
  const lines = [];
  await service.graph.backUp(async (source) => {
    for await (const line of source) onLine(lines.push(line.trimEnd()));
  });
  return lines;
}
const restore = (lines) => service.graph.restore(() => Readable.from(lines));

test('the whole graph is the same after a backup and a restore', async () => {
  await storeOneOfEverything(service);
  await service.ann.get('mutation { createSpace(id: "team", name: "Team") { id } }');
  const member = service.in('team').as('ann');
  await member.believe('secret');
  const { code } = await member.get('mutation { createSpaceInvitation(roles: []) { code } }');
  await service.cypher(`CREATE (:Note:ByHand {
    whole: 9007199254740993, float: 1.0, odd: 0.0 / 0.0, lists: [1, 2], none: [], day: date('2020-01-02'), span: duration('P1M2DT3.5S'),
    zoned: datetime('2020-06-01T10:00:00.000000001[Europe/Oslo]'), local: localdatetime('2020-06-01T10:00'), at: time('10:00+01:00'),
    place: point({latitude: 1, longitude: 2}), space: point({x: 1, y: 2, z: 3})
  })-[:SEES {since: 3}]->()`);
  const before = await service.snapshot();
  const lines = await backUp();
  await service.empty();
  expect(await restore(lines)).toEqual({
    // The default space's own node is in a backup too.
    nodes: before.length + 1,
    relationships: lines.length - before.length - 3,
  });
  expect(await service.snapshot()).toEqual(before);
  await service.bob.vote('reply', 'UP');
  await member.argue('more', 'SUPPORTS', 'secret');
  expect(await service.bob.get(`mutation { acceptInvitation(code: "${code}") { spaceId } }`)).toEqual({
    spaceId: 'team',
  });
  await service.expectScoresRight();
});

test('a backup is of one moment, and the writes that it held up go through', async () => {
  await service.admin.import(tree(600, 3));
  const other = await startInstance(service);
  onTestFinished(other.stop);
  const before = await service.snapshot();
  const writes = [];
  const lines = await backUp((count) => {
    if (count % 100 === 0) writes.push(other.bob.argue(`late${count}`, 'OPPOSES', `s${count % 600}`));
  });
  expect(await Promise.all(writes)).toHaveLength(12);
  await service.empty();
  await restore(lines);
  expect(await service.snapshot()).toEqual(before);
});

test('the commands back up and restore through a file', async () => {
  await service.ann.believe('b');
  const before = await service.snapshot();
  await cli.run('backup all.jsonl');
  await service.empty();
  expect(await cli.run('restore all.jsonl')).toMatchObject({
    code: 0,
    stdout: expect.stringMatching(/^Restored \d+ nodes/),
  });
  expect(await service.snapshot()).toEqual(before);
});

test('a database that has data is refused', async () => {
  await service.ann.believe('b');
  const before = await service.snapshot();
  await expect(restore(await backUp())).rejects.toMatchObject({ code: 'CONFLICT' });
  expect(await service.snapshot()).toEqual(before);
});

test.each([
  ['The file is empty.', () => []],
  ['Line 1: This is not a Reasongraph backup.', () => ['{"format":"reasongraph"}']],
  [
    'Line 1: This backup was made by a newer Reasongraph.',
    (lines) => lines.with(0, lines[0].replace('"version":1', '"version":2')),
  ],
  [
    'Line 1: This backup was made by a newer Reasongraph.',
    (lines) => lines.with(0, lines[0].replace(/"dataVersion":\d+/, '"dataVersion":999')),
  ],
  ['Line 7: The backup is cut short', (lines) => lines.slice(0, -1)],
  [
    'Line 3: The backup is damaged or cut short here.',
    (lines) => [...lines.slice(0, 2), lines[2].slice(0, 20)],
  ],
  [
    'Line 8: The backup is damaged: its checksum is wrong.',
    (lines) => lines.map((line) => line.replace('One', 'Two')),
  ],
  ['Line 7: The backup is damaged: its checksum is wrong.', (lines) => lines.toSpliced(6, 1)],
  ['Line 9: The backup is damaged or cut short here.', (lines) => [...lines, ...lines]],
])('a bad file gets "%s", and stores nothing', async (message, damage) => {
  await service.ann.believe('b').then(service.empty);
  await service.cypher('CREATE (:Note {text: "One"})-[:SEES]->(:Note)-[:SEES]->(:Note)');
  const lines = await backUp();
  await service.empty();
  await expect(restore(damage(lines))).rejects.toThrow(message);
  expect(await service.snapshot()).toEqual([]);
});

test('a restore that fails midway keeps writers out while it runs, and then leaves nothing', async () => {
  await service.cypher('UNWIND range(1, 6000) AS n CREATE (:Note {n: n})');
  const lines = await backUp();
  await service.empty();
  let [readings, meanwhile] = [0, undefined];
  async function* failingOnSecondReading() {
    if (++readings === 1) return yield* lines;
    yield* lines.slice(0, 5_500);
    meanwhile = [
      (await service.cypher('MATCH (n) WHERE n:Note|Space RETURN n.n')).length,
      await service.ann.refusal('mutation { createBelief(input: { text: "New" }) { id } }'),
    ];
    throw new Error('The disk went away');
  }
  await expect(service.graph.restore(failingOnSecondReading)).rejects.toThrow('The disk went away');
  expect(meanwhile).toEqual([5_000, expect.stringMatching(/^UNAVAILABLE: A backup is being restored/)]);
  expect(await service.snapshot()).toEqual([]);
  expect(await service.ann.believe('b')).toEqual({ id: 'b' });
});

test('what a killed restore left is cleared at the next start', async () => {
  await service.admin.import(tree(3, 2));
  await service.cypher('MATCH (g:Graph) SET g.restoreStep = "killed", g.restoreSeenAt = timestamp() - 9000');
  const instances = await Promise.all(range(2).map(() => startInstance(service)));
  await Promise.all(instances.map(({ stop }) => stop()));
  expect(await service.snapshot()).toEqual([]);
  expect(await service.ann.believe('b')).toEqual({ id: 'b' });
});
