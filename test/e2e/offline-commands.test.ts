import { existsSync, statSync } from 'node:fs';
import { createServer } from 'node:net';
import { once } from 'node:events';
import { join } from 'node:path';
import { decodeJwt } from 'jose';
import { expect, onTestFinished, test } from 'vitest';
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
    conclusion 44 (Contested), strength 50 (Contested)
    ├─ + [44 / 72] Calm: It calms.
    │  └─ - [50 / 50] Not everyone.
    └─ - [56 / 67] It stains.
       └─ + [44 / 72] Calm: It calms. (shown above)

    + supports, - opposes. Each reason shows [weighted score / strength], from 0 to 100.
    The conclusion score is a mean, so a weak objection can raise it ("backfires"); strength never does that.
    "
  `);
});

test("score --explain adds the cruxes and each reason's share", async () => {
  const { stdout } = await cli.run('score - --explain', { input: '[Tea]: Tea is best.\n  + It calms.\n' });
  expect(stdout).toMatch(/Cruxes.*\n +\+0\.32 +50 or +75 +It calms\.\n +Shares.*\n +\+10\.0 +It calms\./);
});

test('score --json reads standard input, in UTF-16 too', async () => {
  const { stdout } = await cli.run('score - --json', { input: Buffer.from(`\uFEFF${TEA}`, 'utf16le') });
  expect(JSON.parse(stdout).statements[0]).toMatchObject({
    title: 'Tea',
    kind: 'BELIEF',
    interpretation: { level: 'Contested' },
  });
});

test('the tree of a deep chain stays narrow', async () => {
  cli.write('chain.json', asFile(tree(10_000, 1)));
  const lines = (await cli.run('score chain.json')).stdout.split('\n');
  expect(lines.at(-5)).toMatch(/^ {33}└─ - \[50 \/ \d+\] Argument s9999 \(level 9999\)$/);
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
