import { readFileSync } from 'node:fs';
import { expect, onTestFinished, test } from 'vitest';
import { Graph } from '../../src/app/graph.js';
import { packagePath } from '../../src/common/package-path.js';
import { Database } from '../../src/db/database.js';
import { DATA_VERSION, migrate, parseMigration } from '../../src/db/migrations.js';
import { argument, belief, range, supports } from '../support/debates.js';
import { address, startInstance, useService } from '../support/service.js';

const service = useService();
const open = () =>
  Graph.open(address, { clock: service.clock, writeTimeoutMs: 60_000, cacheBytes: 0 }).then((graph) =>
    graph.close(),
  );
const setVersion = (version) =>
  service.cypher('MATCH (g:Graph) SET g.version = toInteger($version)', { version });
const versions = async () =>
  (await service.cypher('MATCH (g:Graph) RETURN g.version AS version')).map(({ version }) => Number(version));
const indexes = () =>
  service.cypher(
    'SHOW INDEXES YIELD name, type, state WHERE type <> "LOOKUP" RETURN name, state ORDER BY name',
  );

async function dropSchema() {
  for (const { name } of await service.cypher('SHOW CONSTRAINTS YIELD name'))
    await service.cypher(`DROP CONSTRAINT ${name}`);
  for (const { name } of await indexes()) await service.cypher(`DROP INDEX ${name}`);
}

test('four instances can start on an empty database at once', async () => {
  const expected = await indexes();
  await service.cypher('MATCH (n) DETACH DELETE n');
  await dropSchema();
  await Promise.all(range(4).map(open));
  expect([await versions(), await indexes()]).toEqual([[DATA_VERSION], expected]);
});

test('the constraints and indexes of 1.0.0 are replaced, and vectors are not quantized', async () => {
  const expected = await indexes();
  await dropSchema();
  const released = readFileSync(packagePath('test/fixtures/backups/1.0.0-schema.cypher'), 'utf8');
  for (const { text } of parseMigration('006-released.cypher', released).schema) await service.cypher(text);
  await service.cypher('CREATE CONSTRAINT graph_id FOR (g:Graph) REQUIRE g.id IS UNIQUE');
  await setVersion(6);
  await open();
  expect(await indexes()).toEqual(expected);
  const [{ config }] = await service.cypher(
    'SHOW VECTOR INDEXES YIELD options RETURN options.indexConfig AS config',
  );
  // Releases of 2026 report a type, where 5.26 has a switch.
  expect(config['vector.quantization.type'] ?? config['vector.quantization.enabled']).toBeOneOf([
    'NONE',
    false,
  ]);
});

test('a migration of data runs once, however many instances run it', async () => {
  const database = new Database(address);
  onTestFinished(() => setVersion(DATA_VERSION).then(() => database.close()));
  const next = parseMigration(
    `${DATA_VERSION + 1}-test.cypher`,
    '// A comment;\nCREATE (:Marker);\nMATCH (m:Marker)\nSET m.seen = true;\n',
  );
  await Promise.all(range(4).map(() => migrate(database, [...range(DATA_VERSION), next])));
  expect(await service.cypher('MATCH (m:Marker) RETURN m.seen AS seen')).toEqual([{ seen: true }]);
});

test('data from a newer version is refused, at the start and by an instance that is running', async () => {
  onTestFinished(() => setVersion(DATA_VERSION));
  await setVersion(DATA_VERSION + 1);
  await expect(open()).rejects.toThrow(`holds data of version ${DATA_VERSION + 1}`);
  expect(await service.ann.refusal('mutation { createBelief(input: { text: "New" }) { id } }')).toMatch(
    /^UNAVAILABLE: .* Upgrade Reasongraph/,
  );
  expect((await fetch(`${service.url}/ready`)).status).toBe(503);
});

test("the sums of voters' expertise are filled in for data that lacks them", async () => {
  const votes = [
    { personId: 'ann', direction: 'UP', expertise: 0.5 },
    { personId: 'cy', direction: 'DOWN', expertise: 0 },
  ];
  await service.admin.import({
    statements: [belief('b'), argument('a', { votes })],
    links: [supports('a', 'b')],
  });
  await service.cypher('MATCH (a:Argument) REMOVE a.upExpertise');
  await setVersion(5);
  const upgraded = await startInstance(service);
  await upgraded.bob.vote('a', 'DOWN').finally(upgraded.stop);
  await service.expectScoresRight();
});
