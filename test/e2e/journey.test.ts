// All of this runs on the package as a user gets it: packed, and installed outside the checkout.
import { execFile } from 'node:child_process';
import { readdirSync, readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { writeXlsx } from 'hucre/xlsx';
import { beforeAll, describe, expect, test } from 'vitest';
import { readSettings } from '../../src/app/settings.js';
import { packagePath } from '../../src/common/package-path.js';
import { whyNeo4jCannotStart } from '../../src/local-neo4j/provide.js';
import { useCli } from '../support/cli.js';
import { clientOf } from '../support/client.js';
import { blocksIn } from '../support/docs.js';
import { useModel } from '../support/model.js';
import { ANSWERS, fakeJudge, PASSING } from '../support/receipts.js';

// Far from UTC, to show that no time depends on the server's zone.
const cli = useCli({ TZ: 'Pacific/Chatham', REASONGRAPH_NEO4J_HEAP: '512m' }, (folder) =>
  join(folder, 'node_modules/.bin/reasongraph'),
);
const obstacle = await whyNeo4jCannotStart(readSettings(cli.env).neo4j);
if (obstacle && process.env.CI === 'true') throw new Error(obstacle);
if (obstacle) console.warn(`Skipping the newcomer's journey, which needs Neo4j. ${obstacle}`);

const run = (command, words, cwd = cli.folder) => promisify(execFile)(command, words, { cwd });
let installation;

beforeAll(async () => {
  const packed = await run('npm', ['pack', '--json', '--pack-destination', cli.folder], packagePath('.'));
  cli.write('package.json', '{ "type": "module" }');
  const [{ filename }] = JSON.parse(packed.stdout);
  installation = await run('npm', [
    'install',
    '--no-audit',
    '--no-fund',
    '--prefer-offline',
    '--loglevel=warn',
    `./${filename}`,
  ]);
}, 300_000);

test('it installs with no warning about engines, peers or deprecations', () => {
  expect(installation.stderr).not.toMatch(/EBADENGINE|ERESOLVE|deprecated/);
});

test('it installs under 250 packages and 150 MB, with the licences of what is bundled', () => {
  const modules = join(cli.folder, 'node_modules');
  const read = (path) => readFileSync(join(modules, path), 'utf8');
  expect(Object.keys(JSON.parse(read('.package-lock.json')).packages).length).toBeLessThan(250);
  const sizes = readdirSync(modules, { recursive: true }).map((path) => statSync(join(modules, path)).size);
  expect(sizes.reduce((total, size) => total + size)).toBeLessThan(150e6);
  const licences = read('reasongraph/dist/vendor/LICENSES.txt');
  expect(licences).toContain(
    readFileSync(packagePath('node_modules/openai/src/internal/qs/LICENSE.md'), 'utf8'),
  );
  for (const name of ['@anthropic-ai/sdk', '@argdown/core', 'graphql-jit', 'onnxruntime-web', 'openai'])
    expect(licences).toMatch(new RegExp(`^${name} \\S+ \\(\\S+\\)\\s+(Copyright|The MIT|Apache)`, 'm'));
});

test.each(['--help', 'score tiny.argdown'])(
  '%s loads neither the server, an SDK nor the model',
  async (words) => {
    cli.write('tiny.argdown', 'A claim.\n  + A reason.');
    // V8's report of coverage names every file that was loaded.
    const folder = join(cli.folder, `loaded by ${words}`);
    expect((await cli.run(words, { NODE_V8_COVERAGE: folder })).code).toBe(0);
    const loaded = readdirSync(folder).flatMap((name) =>
      JSON.parse(readFileSync(join(folder, name), 'utf8')).result.map(({ url }) => url),
    );
    expect(loaded).toContainEqual(expect.stringMatching(/cli\/program\.js$/));
    const heavy =
      /\/(graphql|express|neo4j-driver|@apollo|server|embedding|@modelcontextprotocol)\/|vendor\/(?!argdown)/;
    expect(loaded.filter((url) => heavy.test(url))).toEqual([]);
  },
);

test.each(['anthropic', 'openai'])('the bundled SDK of %s reaches a judge', async (provider) => {
  const { settings } = await fakeJudge(provider, () =>
    ANSWERS[provider](JSON.stringify({ reasoning: 'Fine.', ...PASSING })),
  );
  cli.write(
    'judge.js',
    `import { judge } from './node_modules/reasongraph/dist/receipts/service/judges/judge.js';
    console.log(JSON.stringify(await judge(${JSON.stringify(settings)}, { earlier: [], prompt: 'Why?', response: 'So.' })));`,
  );
  expect(JSON.parse((await run(process.execPath, ['judge.js'])).stdout)).toEqual(PASSING);
});

test("the README's debate is scored", async () => {
  cli.write('readme.argdown', blocksIn('README.md').find(({ language }) => language === 'argdown').text);
  expect(await cli.run('score readme.argdown')).toMatchObject({
    code: 0,
    stdout: expect.stringContaining('Nobody has asked us.'),
  });
});

describe('with the model', () => {
  const model = useModel();

  test('a text is scanned', async () => {
    const { stdout } = await cli.run('scan --json', {
      ...model.env,
      input: 'The bridge is 412 metres long.',
    });
    expect(JSON.parse(stdout).factual).toBeGreaterThan(JSON.parse(stdout).felt);
  });
});

test('the library reads a workbook, from a plain script', async () => {
  cli.write(
    '7b.xlsx',
    await writeXlsx({
      sheets: [
        {
          name: '7B',
          rows: [
            ['Pupil', 'Ratios /10'],
            ['Ann', 9],
          ],
        },
      ],
    }),
  );
  cli.write(
    'marks.js',
    `import { readFileSync } from 'node:fs';
    import { readEvents } from 'reasongraph';
    console.log(readEvents(readFileSync('7b.xlsx')).verifications[0].result);`,
  );
  expect((await run(process.execPath, ['marks.js'])).stdout).toBe('DEMONSTRATED\n');
});

test("the library's example prints what it says, and its types hold in a strict project", async () => {
  const [{ text }] = blocksIn('docs/library.md');
  cli.write('example.js', text);
  expect((await run(process.execPath, ['example.js'])).stdout.trim().split('\n')).toEqual(
    text.match(/(?<=; \/\/ ).*/g),
  );

  cli.write(
    'typed.ts',
    `import { type Figures, readDebate, scoreDebate } from 'reasongraph';
    export const all: Map<string, Figures> = scoreDebate(await readDebate('A claim.'));
    // @ts-expect-error There is no such model.
    scoreDebate({ statements: [], links: [] }, { model: 'BEST' });`,
  );
  const tsc = packagePath('node_modules/typescript/bin/tsc');
  await run(process.execPath, [
    tsc,
    '--strict',
    '--noEmit',
    '--module',
    'nodenext',
    '--target',
    'es2022',
    'typed.ts',
  ]);
});

const TEA =
  '{ beliefs(documentId: "tea.argdown") { nodes { id conclusionScore strength breakdown { opposing { count } } } } }';

async function teachTheClassOfTheDocs(url) {
  const [markbook, topics, , grid] = blocksIn('docs/learning-files.md').map(({ text }) => text);
  cli.write('7b.csv', markbook);
  cli.write('topics.csv', topics);
  expect((await cli.run('import topics.csv 7b.csv')).stdout).toContain('7b.csv (markbook): 5 created');
  const teacher = clientOf(url, (await cli.run('token --person teacher --role verifier')).stdout.trim());
  const nextFor = async (pupil) =>
    (await teacher.get(grid)).nodes.find(({ id }) => id === pupil).readyToLearn.map(({ id }) => id);
  expect([await nextFor('Ann'), await nextFor('Ben')]).toEqual([['percentages'], ['fractions']]);

  const again = async (flags) => JSON.parse((await cli.run(`import 7b.csv --json ${flags}`)).stdout);
  expect(await again('--pass-mark 30 --no-replace --dry-run')).toMatchObject({ created: 1, removed: 0 });
  expect(await again('--pass-mark 30')).toMatchObject({ created: 1, removed: 1, unchanged: 4 });
  expect(await nextFor('Ben')).toEqual(['ratios', 'percentages']);
}

test.skipIf(obstacle)(
  'a newcomer imports a debate, takes part, restarts, and finds it all there',
  { timeout: 300_000 },
  async () => {
    let service = await cli.serve('serve --demo');
    expect(service.output.stdout).toMatch(
      /Neo4j Browser +http:\/\/127\.0\.0\.1:\d+\/browser\/[^]*reasongraph token/,
    );
    const token = (await cli.run('token --person me --role contributor')).stdout.trim();
    const linked = clientOf(service.url, /#token=(\S+)/.exec(service.output.stdout)[1]);
    expect(await linked.get('{ currentRoles }')).toEqual(['admin']);
    const me = () => clientOf(service.url, token);

    for (const path of ['/', '/explorer/main.js', '/graphiql/graphiql.js'])
      expect((await fetch(service.url + path)).status, path).toBe(200);
    expect(await me().get('{ belief(id: "car-free") { verdict { level } } }')).toEqual({
      verdict: { level: 'MODERATELY_SUPPORTED' },
    });

    cli.write('tea.argdown', '[Tea]: Tea is best.\n  + It calms.\n');
    cli.write('broken.json', '{');
    expect(await cli.run('import broken.json tea.argdown')).toMatchObject({
      code: 1,
      stdout: 'tea.argdown (argdown): 2 created, 0 updated, 0 removed, 0 unchanged.\n',
      stderr: expect.stringMatching(
        /broken\.json: Line 1:[^]*Verdict: Contested \(standing 56\)\n.*“It calms\.”[^]*Address: http:\S+\/debate\?id=/,
      ),
    });
    const [imported] = (await me().get(TEA)).nodes;
    expect(imported).toMatchObject({ conclusionScore: 50, strength: 60 });

    await me().argue('stains', 'OPPOSES', imported.id, {
      evidence: [{ title: 'My cup', publishedAt: '2024-03-01T00:30:00Z' }],
    });
    const { reasons } = await me().get(
      `{ belief(id: "${imported.id}") { reasons(stance: SUPPORTS) { nodes { id } } } }`,
    );
    await me().vote(reasons.nodes[0].id, 'DOWN');
    const moved = await me().get(TEA);
    expect(moved.nodes[0].conclusionScore).toBeLessThan(50);

    // Killed, it leaves Neo4j running for the next start to adopt.
    await service.stop('SIGKILL');
    service = await cli.serve('serve --demo', { TZ: 'America/St_Johns' });
    expect(await me().get(TEA)).toEqual(moved);
    expect(await me().get('{ argument(id: "stains") { evidence { nodes { publishedAt } } } }')).toEqual({
      evidence: { nodes: [{ publishedAt: '2024-03-01T00:30:00.000Z' }] },
    });
    const exported = await cli.run(`export ${imported.id}`);
    expect(JSON.parse(exported.stdout).statements).toHaveLength(3);
    await teachTheClassOfTheDocs(service.url);
    expect(await cli.run('backup all.jsonl')).toMatchObject({ code: 0, stdout: '' });
    expect(await cli.run('restore all.jsonl')).toMatchObject({
      code: 1,
      stderr: expect.stringContaining('already holds data'),
    });
    expect(await cli.run('verify')).toMatchObject({
      code: 0,
      stdout: expect.stringMatching(/^Checked \d+ statements: every stored score is right/),
    });
    expect(await service.stop('SIGINT')).toMatchObject({
      code: 0,
      stderr: expect.stringContaining('Stopping Neo4j'),
    });
  },
);
