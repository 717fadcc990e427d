import { once } from 'node:events';
import { existsSync, statSync } from 'node:fs';
import { createServer } from 'node:net';
import { join } from 'node:path';
import iconv from 'iconv-lite';
import { decodeJwt } from 'jose';
import { expect, onTestFinished, test } from 'vitest';
import { packagePath } from '../../src/common/package-path.js';
import { useCli } from '../support/cli.js';
import { asFile } from '../support/client.js';
import { belief, tree } from '../support/debates.js';

const cli = useCli();

const TEA = `[Tea]: Tea is best.
  + <Calm>: It calms. {coherence: 90}
    - Not everyone.
  - It stains.
    + <Calm>
`;

test('score prints a tree, and needs no database', async () => {
  cli.write('tea.argdown', TEA);
  const { code, stdout, stderr } = await cli.run('score tea.argdown');
  expect([code, stderr, existsSync(cli.env.REASONGRAPH_DATA_DIR)]).toEqual([0, '', false]);
  expect(stdout).toMatchInlineSnapshot(`
    "Tea: Tea is best.
    Verdict: Moderately Supported (standing 63)
    The only reason for it is “Calm”. The only reason against it is “It stains.” There are no votes on its direct reasons yet.
    ├─ + [85] Calm: It calms.
    │  └─ - [50] Not everyone.
    └─ - [67] It stains.
       └─ + [85] Calm: It calms. (shown above)

    + supports, - opposes. Each reason shows its standing, from 0 to 100: how well it stands up to all beneath it.
    Add --explain to see what each reason is worth, and what would change the verdict.
    Add --details to see the conclusion score with its breakdown, and ReasonRank with its four factors.
    "
  `);
});

test("score --explain adds each reason's share and the cruxes", async () => {
  const { stdout } = await cli.run('score - --explain', { input: '[Tea]: Tea is best.\n  + It calms.\n' });
  expect(stdout).toMatch(
    /Verdict: Contested \(standing 56\)\n +Shares.*\n +\+5\.6 +It calms\.\n +Cruxes.*\n +50 if false, +83 if true +It calms\./,
  );
});

test('only score --details has the other scores, and says "backfires" beside the conclusion score', async () => {
  const input =
    '[Tea]: Tea is best.\n  + It calms.\n    + Tried.\n  + It is cheap.\n\n[Alone]: Unexamined.\n';
  const [plain, detailed] = await Promise.all(
    ['--explain', '--details'].map(async (flag) => (await cli.run(`score - ${flag}`, { input })).stdout),
  );
  expect(plain).toContain('Alone: Unexamined.\nVerdict: No reasons yet (standing 50)\n\n');
  expect(plain).not.toMatch(/backfires|ReasonRank \d|onclusion score \d/);
  expect(detailed).toMatch(
    /Conclusion score \d+, from 2 for \(mean ReasonRank \d+, mean health \d+, 2 active\) and 0 against/,
  );
  expect(detailed).toMatch(/ReasonRank \d+ \(evidence 50, resistance \d+, position \d+, consensus 50\)/);
  expect(detailed).toMatch(/Moves the conclusion score by -\d\.\d \(backfires\)/);
});

test('score --json reads standard input, in UTF-16 too', async () => {
  const { stdout } = await cli.run('score - --json', { input: Buffer.from(`\uFEFF${TEA}`, 'utf16le') });
  expect(JSON.parse(stdout).statements[0]).toMatchObject({
    title: 'Tea',
    kind: 'BELIEF',
    standing: expect.any(Number),
    verdict: { level: 'MODERATELY_SUPPORTED', summary: expect.stringContaining('“Calm”') },
    interpretation: { level: 'Contested' },
  });
});

test('score takes an encoding, and the files that a file includes from beside it', async () => {
  cli.write('czech.argdown', iconv.encode('[Čaj]: Čaj je nejlepší.\n\n@include(more.argdown)\n', 'cp1250'));
  expect(await cli.run('score czech.argdown --encoding windows-1250')).toMatchObject({
    code: 1,
    stderr: expect.stringMatching(/czech\.argdown: Line 3: It cannot include .*more\.argdown/),
  });
  cli.write('more.argdown', iconv.encode('[Čaj]\n  - Barví hrníčky.\n', 'cp1250'));
  const { stdout } = await cli.run('score czech.argdown --encoding windows-1250 --format markdown');
  expect(stdout).toMatch(/^# .*Čaj[^]*Barví hrníčky/);

  cli.write('more.argdown', '[A]: a\n  + <B>: b {coherence: 900}\n');
  expect((await cli.run('score czech.argdown')).stderr).toMatch(/^more\.argdown: Line 2: /);
  cli.write('outside.argdown', `[A]: a\n\n@include(${packagePath('README.md')})\n`);
  expect((await cli.run('score outside.argdown')).stderr).toContain('Only a file in the same folder');
});

test('the tree of a deep chain stays narrow', async () => {
  cli.write('chain.json', asFile(tree(10_000, 1)));
  const lines = (await cli.run('score chain.json')).stdout.split('\n');
  expect(lines.at(-6)).toMatch(/^ {33}└─ - \[\d+\] Argument s9999 \(level 9999\)$/);
});

test("a file's text cannot drive the terminal", async () => {
  cli.write('escape.json', asFile({ statements: [belief('b', { text: 'a\u001b[2Jb\u009bc' })] }));
  expect((await cli.run('score escape.json')).stdout).toContain('a\uFFFD[2Jb\uFFFDc');
  expect((await cli.run('score escape.json --json')).stdout).toContain('a\\u001b[2Jb\\u009bc');
});

test('a failure exits with 1 and names the file, the line and the cause', async () => {
  cli.write('bad.argdown', '[A]: Fine.\n\n[B]: Too sure. {prior: 101}\n');
  expect(await cli.run('score bad.argdown')).toEqual({
    code: 1,
    stdout: '',
    stderr: 'bad.argdown: Line 3: prior must be a number from 0 to 100, but is 101.\n',
  });
  expect(await cli.run('score gone.argdown')).toEqual({
    code: 1,
    stdout: '',
    stderr: 'gone.argdown: There is no such file or folder.\n',
  });
});

test.each(['', 'frobnicate', 'score', 'token --person me --role king', 'import a/x.json b/x.json'])(
  '"%s" is wrong usage',
  async (line) => {
    expect(await cli.run(line)).toMatchObject({
      code: 2,
      stdout: '',
      stderr: expect.stringMatching(/^(error|Usage):/),
    });
  },
);

test('token makes a secret that only its owner can read', async () => {
  const { stdout } = await cli.run(
    'token --person me --role contributor --role verifier --name Me --expires-in 2h',
  );
  const claims = decodeJwt(stdout.trim());
  expect(claims).toEqual({
    sub: 'me',
    name: 'Me',
    roles: ['contributor', 'verifier'],
    iat: claims.exp - 7_200,
    exp: claims.exp,
  });
  expect(statSync(join(cli.env.REASONGRAPH_DATA_DIR, 'jwt-secret')).mode & 0o777).toBe(0o600);
});

test('serve says that its port is taken before it starts Neo4j', async () => {
  const squatter = createServer().listen(0, '127.0.0.1');
  onTestFinished(() => squatter.close());
  await once(squatter, 'listening');
  const { port } = squatter.address();
  expect(await cli.run('serve', { PORT: String(port) })).toEqual({
    code: 1,
    stdout: '',
    stderr: `Port ${port} on 127.0.0.1 is taken. Stop what is using it, or set PORT to another.\n`,
  });
});
