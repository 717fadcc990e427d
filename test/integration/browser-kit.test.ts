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
