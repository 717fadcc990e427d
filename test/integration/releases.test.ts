import { Readable } from 'node:stream';
import { expect, test } from 'vitest';
import { DAY_MS } from '../../src/common/time.js';
import { verifyScores } from '../../src/debate/upkeep/verify.js';
import { keptBy, RELEASES } from '../support/releases.js';
import { START, useService } from '../support/service.js';

const service = useService();

test.each(RELEASES)('the backup of release %s restores whole, verifies and takes writes', async (release) => {
  const lines = keptBy(release, 'demo-backup.jsonl').trim().split('\n');
  const entries = lines.map((line) => JSON.parse(line));
  service.passDays((new Date(entries[0].at) - START) / DAY_MS + 1);
  expect(await service.graph.restore(() => Readable.from(lines))).toEqual({
    nodes: entries.filter(({ labels }) => labels).length,
    relationships: entries.filter(({ type }) => type).length,
  });

  const statements = entries
    .filter(({ labels }) => labels?.includes('Statement'))
    .map(({ properties }) => properties);
  expect(await verifyScores(service.operator())).toEqual({ statements: statements.length, mismatches: [] });
  const served = await service.admin.get('{ statements(first: 200) { nodes { id text } } }');
  expect(new Set(served.nodes)).toEqual(new Set(statements.map(({ id, text }) => ({ id, text }))));
  const { trusts } = await service.admin.get(
    '{ person(id: "example-reader-1") { trusts(level: VERIFIED) { nodes { concept { id } } } } }',
  );
  expect(trusts.nodes.map(({ concept }) => concept.id).sort()).toEqual([
    'causal-inference',
    'confounding',
    'controlled-trials',
    'traffic-flow',
  ]);

  await service.ann.argue('later', 'OPPOSES', 'car-free');
  await service.expectScoresRight();
});
