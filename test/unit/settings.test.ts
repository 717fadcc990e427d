import { expect, test } from 'vitest';
import { readSettings } from '../../src/app/settings.js';

test('an empty variable is unset, and the defaults keep to loopback', () => {
  expect(readSettings({ PORT: '', NEO4J_URI: '' })).toMatchObject({
    host: '127.0.0.1',
    port: 4000,
    neo4j: { uri: undefined, username: 'neo4j', heap: undefined },
  });
});

test('all mistakes are listed together', () => {
  expect(() =>
    readSettings({ PORT: '80a', REASONGRAPH_NEO4J_HEAP: 'lots', REASONGRAPH_WRITE_TIMEOUT: '0' }),
  ).toThrow(
    [
      'The settings have mistakes:',
      '  PORT must be a whole number from 0 to 65535.',
      '  REASONGRAPH_WRITE_TIMEOUT must be a whole number from 1 to 3600.',
      '  REASONGRAPH_NEO4J_HEAP must be a size such as 512m or 2g.',
    ].join('\n'),
  );
});

test('the model can be switched off, or come from a mirror', () => {
  expect(readSettings({}).model).toMatchObject({ enabled: true, hubUrl: 'https://huggingface.co' });
  expect(
    readSettings({ REASONGRAPH_MODEL: 'off', REASONGRAPH_MODEL_HUB: 'http://mirror.example/' }).model,
  ).toMatchObject({ enabled: false, hubUrl: 'http://mirror.example' });
  expect(() => readSettings({ REASONGRAPH_MODEL_HUB: 'mirror' })).toThrow('must be an address');
});

test('what is wrong with settings together is listed beside what is wrong with each', () => {
  const variables = {
    PORT: 'x',
    REASONGRAPH_JWKS_URL: 'https://example.org/keys',
    REASONGRAPH_JWT_ISSUER: 'me',
    REASONGRAPH_JUDGE: 'openai',
  };
  expect(() => readSettings(variables)).toThrow(/PORT.*\n.*JWT_AUDIENCE.*\n.*JUDGE_MODEL.*\n.*JUDGE_KEY/);
});

test("a maker's key is not sent to another address", () => {
  const variables = { REASONGRAPH_JUDGE: 'openai', REASONGRAPH_JUDGE_MODEL: 'm', OPENAI_API_KEY: 'key' };
  const elsewhere = { ...variables, REASONGRAPH_JUDGE_URL: 'http://127.0.0.1:11434/v1' };
  expect([variables, elsewhere].map((each) => readSettings(each).judge.apiKey)).toEqual(['key', undefined]);
});

test('required claims are pairs, and are for single sign-on', () => {
  expect(() => readSettings({ REASONGRAPH_JWT_REQUIRED_CLAIMS: 'hd=example.org,example.com' })).toThrow(
    /REQUIRED_CLAIMS must be pairs.*\n.*JWKS_URL must be set/,
  );
});

test('a judge that thinks at length can be given more tokens', () => {
  const variables = { REASONGRAPH_JUDGE: 'openai', REASONGRAPH_JUDGE_MODEL: 'm', OPENAI_API_KEY: 'key' };
  const more = { ...variables, REASONGRAPH_JUDGE_MAX_TOKENS: '32000' };
  expect([variables, more].map((each) => readSettings(each).judge.maxTokens)).toEqual([4096, 32_000]);
});

test.each([
  [{}, 20_000_000],
  [{ REASONGRAPH_RATE_LIMIT: '10' }, 20_000_000],
  [{ REASONGRAPH_RATE_LIMIT: '100000' }, 300_000_000],
  [{ REASONGRAPH_RATE_LIMIT: '0' }, 0],
  [{ REASONGRAPH_RATE_LIMIT: '0', REASONGRAPH_COST_LIMIT: '5' }, 5],
])('with %o the cost limit is %d', (variables, costLimit) => {
  expect(readSettings(variables).admission).toMatchObject({ costLimit });
});
