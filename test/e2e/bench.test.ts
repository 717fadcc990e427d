import { execFile } from 'node:child_process';
import { promisify } from 'node:util';
import { expect, test } from 'vitest';
import { readSettings } from '../../src/app/settings.js';
import { packagePath } from '../../src/common/package-path.js';
import { whyNeo4jCannotStart } from '../../src/local-neo4j/provide.js';

const obstacle = await whyNeo4jCannotStart(readSettings({}).neo4j);

// Each benchmark checks its own answers. The figures mean nothing at this size.
test.skipIf(obstacle && process.env.CI !== 'true')(
  'every benchmark runs, on tiny data',
  { timeout: 900_000 },
  async () => {
    const words = [packagePath('bench/main.js'), '--smoke', '--json'];
    const { stdout } = await promisify(execFile)(process.execPath, words);
    expect(JSON.parse(stdout)).toMatchObject({
      'page-read-many': { ratio: expect.any(Number), goal: 8 },
      'whole-map': { outcome: 'answered' },
      'growth-page': { ratio: expect.any(Number) },
    });
  },
);
