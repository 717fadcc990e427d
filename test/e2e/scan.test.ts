import { describe, expect, test } from 'vitest';
import { useCli } from '../support/cli.js';
import { useModel } from '../support/model.js';

const FACT = 'The pump moves 40 litres a minute at a head of 12 metres.';
const FEELING = 'I miss you so much that I cannot sleep.';

const cli = useCli();
cli.write('fact.md', `# Pump\n\n${FACT}\n`);
cli.write('feeling.txt', FEELING);
cli.write('empty.txt', '\n');

test.each([
  ['scan fact.md', 1, 'The language model is switched off'],
  ['scan fact.md --felt much', 2, 'It must be a number above 0'],
  ['scan fact.md --lenses fact.md', 1, 'fact.md: It does not hold baked lenses'],
  ['bake nowhere', 1, 'factual-pos.txt: There is no such file'],
])('%s says what is wrong', async (line, code, message) => {
  expect(await cli.run(line)).toEqual({ code, stdout: '', stderr: expect.stringContaining(message) });
});

describe('on the model', () => {
  const { env } = useModel();

  test('standard input gets a box, and cannot steer the terminal', async () => {
    const { stdout } = await cli.run('scan', { ...env, input: `\n${FACT}\x1B\n` });
    expect(stdout).toMatch(
      /^┌─+┐\n│ standard input +│\n│ 1 line +│\n├─+┤\n│ factual 10\.0 +│\n│ felt +0\.0 /,
    );
    expect(stdout).toContain(
      `Tensions\n    2  ${FACT}\uFFFD\n       factual 1.00, felt 0.00, gap 1.00, leans factual. What does this mean to someone?`,
    );
  });

  test('several files get a row each, and a bad one stops no other', async () => {
    const { code, stdout, stderr } = await cli.run('scan fact.md empty.txt feeling.txt', env);
    expect(stdout.split('\n')).toEqual([
      'factual  felt  wise    lines  convergences  tensions  black flag  file',
      '   10.0   0.0   0.0        1             0         1          no  fact.md',
      '    0.0  10.0   0.0        1             0         1          no  feeling.txt',
      '',
    ]);
    expect([code, stderr]).toEqual([1, 'empty.txt: There is no text to score.\n']);
  });

  test("a user's own examples are baked and used", async () => {
    const pumps = 'The pump lifts 90 litres a minute.\nThis pump has a head of 30 metres.';
    const longing = 'I miss you terribly.\nI lie awake and miss you.';
    const swapped = { 'factual-pos': longing, 'factual-neg': pumps, 'felt-pos': pumps, 'felt-neg': longing };
    for (const [name, examples] of Object.entries(swapped)) cli.write(`${name}.txt`, examples);
    expect((await cli.run('bake .', env)).stdout).toMatch(/^factual: separation .*\nfelt: separation /);
    const { stdout } = await cli.run('scan fact.md --lenses baked.json --felt 5 --json', env);
    expect(JSON.parse(stdout)).toMatchObject({
      file: 'fact.md',
      felt: 10,
      lines: [{ number: 3, text: FACT }],
    });
  });
});
