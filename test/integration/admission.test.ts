import { once } from 'node:events';
import { serverAudits } from 'graphql-http';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import WebSocket from 'ws';
import { createLog } from '../../src/server/logging.js';
import { clientOf } from '../support/client.js';
import { range } from '../support/debates.js';
import { startInstance, useService } from '../support/service.js';
import { socketOf } from '../support/sockets.js';

const service = useService();

async function instanceWith(variables) {
  const instance = await startInstance({ clock: service.clock, variables });
  onTestFinished(instance.stop);
  return instance;
}

const post = ({ url }, query, headers) =>
  fetch(`${url}/graphql`, {
    method: 'POST',
    headers: { 'content-type': 'application/json', ...headers },
    body: JSON.stringify({ query }),
  });
const overSocket = (instance, query) =>
  socketOf(instance.url)
    .start(query)()
    .then(
      ({ errors }) => errors,
      (errors) => errors,
    );
const nested = (levels, open) =>
  `{ statement(id: "b") { ${open.repeat(levels)} id ${'}'.repeat(levels * (open.split('{').length - 1))} } }`;

test.each(
  [
    ['queryDepth', nested(10, 'reasons(first: 1) { nodes {')],
    ['queryDepth', `${'{ a '.repeat(50_000)}`],
    ['queryAliases', `{ ${range(51).map((n) => `a${n}: beliefs { totalCount }`)} }`],
    ['queryCost', nested(3, 'reasons(first: 200) { nodes {')],
    ['queryCost', nested(7, 'path {')],
    [
      'queryCost',
      'subscription { beliefChanged(id: "b") { belief { map(first: 10000) { statements { threeMind { wise } } } } } }',
    ],
    ['queryTokens', `{ people(ids: [${'1 '.repeat(100_000)}]) { id } }`],
    ['queryTokens', `${'\n'.repeat(400_000)}{ ${range(100).map((n) => `a${n}`)} }`],
    ['queryNames', `{ ${'__typename '.repeat(20_000)} }`],
  ].map(([limit, query]) => ({ limit, query })),
)('$limit is refused before any work, over HTTP and over a socket', async ({ limit, query }) => {
  service.queries.length = 0;
  const expected = [{ extensions: { code: 'LIMIT_EXCEEDED', limit } }];
  if (!query.startsWith('subscription')) {
    const response = await post(service, query);
    expect([response.status, (await response.json()).errors]).toMatchObject([400, expected]);
  }
  expect(await overSocket(service, query)).toMatchObject(expected);
  expect(service.queries).toEqual([]);
});

test('every MUST of GraphQL over HTTP holds', async () => {
  const musts = serverAudits({ url: `${service.url}/graphql` }).filter(({ name }) => name.startsWith('MUST'));
  const results = await Promise.all(musts.map(({ fn }) => fn()));
  expect(
    results.filter(({ status }) => status !== 'ok').map(({ name, reason }) => `${name}: ${reason}`),
  ).toEqual([]);
  expect(results.length).toBeGreaterThan(10);
});

test('each caller has a rate of their own, which sockets share and a made-up address does not escape', async () => {
  const limited = await instanceWith({ REASONGRAPH_RATE_LIMIT: '3', REASONGRAPH_PROXIES: '1' });
  const from = (addresses) => post(limited, '{ __typename }', { 'x-forwarded-for': addresses });
  const responses = [];
  for (const n of range(4)) responses.push(await from(`192.0.2.${n}, 198.51.100.1`));
  expect(responses.map(({ status }) => status)).toEqual([200, 200, 200, 429]);
  expect(Number(responses[3].headers.get('retry-after'))).toBeGreaterThan(0);
  expect((await from('198.51.100.2')).status).toBe(200);

  for (const query of range(2).map(() => '{ __typename }')) await limited.ann.get(query);
  const socket = socketOf(limited.url, limited.tokens.sign({ id: 'ann', roles: [] }, 60_000));
  await expect(socket.start('{ __typename }')()).rejects.toMatchObject([
    { extensions: { code: 'LIMIT_EXCEEDED', limit: 'rate' } },
  ]);
  expect(await limited.bob.refusal('{ __typename }')).toBeUndefined();
});

test('a setting requires a token for reading, by either transport', async () => {
  const closed = await instanceWith({ REASONGRAPH_REQUIRE_TOKEN: 'true' });
  expect(await closed.anyone.refusal('{ beliefs { totalCount } }')).toMatch(/^UNAUTHENTICATED/);
  expect(await overSocket(closed, '{ __typename }')).toMatchObject({ code: 4403 });
  expect(await closed.as('reader').refusal('{ beliefs { totalCount } }')).toBeUndefined();
  expect((await fetch(`${closed.url}/ready`)).status).toBe(200);
});

test('only the allowed origins may call from a browser', async () => {
  const { url } = await instanceWith({ REASONGRAPH_CORS_ORIGINS: 'https://app.example.org/' });
  const outcomes = [];
  for (const origin of ['https://app.example.org', 'https://app.example.org.example.com']) {
    const preflight = await fetch(`${url}/graphql`, {
      method: 'OPTIONS',
      headers: { origin, 'access-control-request-method': 'POST' },
    });
    const socket = new WebSocket(`${url}/graphql`, 'graphql-transport-ws', { origin });
    outcomes.push([
      preflight.headers.get('access-control-allow-origin'),
      await once(socket, 'open').then(
        () => 'open',
        () => 'refused',
      ),
    ]);
    socket.terminate();
  }
  expect(outcomes).toEqual([
    ['https://app.example.org', 'open'],
    [null, 'refused'],
  ]);
});

test('a socket closes when its token expires', async () => {
  await service.ann.believe('b');
  const socket = socketOf(service.url, service.tokens.sign({ id: 'cy', roles: [] }, 1_000));
  await expect(socket.start('subscription { beliefChanged(id: "b") { id } }')()).rejects.toMatchObject({
    code: 4403,
    reason: 'The token has expired.',
  });
});

test('a full write queue sheds load, and stores what it took', async () => {
  const small = await instanceWith({ REASONGRAPH_WRITE_QUEUE: '2' });
  const answers = [];
  let all;
  await service.operator().readLocked(async () => {
    all = range(8).map(async (n) =>
      answers.push(await small.ann.refusal(`mutation { createBelief(input: { text: "No. ${n}" }) { id } }`)),
    );
    // One write is waiting for the lock, and two behind it.
    await vi.waitFor(() => expect(answers).toHaveLength(5), 30_000);
  });
  await Promise.all(all);
  expect(answers).toEqual([
    ...range(5).map(() => expect.stringMatching(/^UNAVAILABLE: Too many writes/)),
    undefined,
    undefined,
    undefined,
  ]);
  expect(await service.anyone.get('{ beliefs { totalCount } }')).toEqual({ totalCount: 3 });
});

test('a stop answers the mutation that is in flight on a socket', async () => {
  const instance = await startInstance(service);
  const socket = socketOf(instance.url, instance.tokens.sign({ id: 'ann', roles: ['contributor'] }, 60_000));
  let answer, stopped;
  await service.operator().readLocked(async () => {
    answer = socket.start('mutation { createBelief(input: { id: "b", text: "Late" }) { id } }')();
    await vi.waitFor(() => expect(instance.queries).toContain('revisions/lock'), 30_000);
    stopped = instance.stop();
  });
  expect(await answer).toEqual({ data: { createBelief: { id: 'b' } } });
  await stopped;
});

test('odd uses of @skip end no socket, and put no query in the log', async () => {
  const socket = socketOf(service.url);
  expect(
    (await socket.start('subscription { beliefChanged(id: "private") @skip(if: true) { id } }')()).errors,
  ).toHaveLength(1);
  await service.anyone.send(
    'subscription ($x: Boolean!) { beliefChanged(id: "private") @skip(if: $x) { id } }',
    { x: true },
  );
  expect(JSON.stringify(service.logs)).not.toContain('private');
  expect(
    await service.anyone.refusal('query ($x: Boolean = true) { beliefs { totalCount @include(if: $x) } }', {
      x: null,
    }),
  ).toMatch(/^BAD_USER_INPUT/);
});

test('a subscription with a variable in @skip is refused with the cause, by either transport', async () => {
  const query = 'subscription ($no: Boolean! = false) { beliefChanged(id: "b") @skip(if: $no) { id } }';
  const message = "A subscription's own field cannot take a variable in @skip or @include.";
  const response = await post(service, query);
  expect([response.status, (await response.json()).errors]).toMatchObject([
    400,
    [{ message, extensions: { code: 'GRAPHQL_VALIDATION_FAILED' } }],
  ]);
  expect(await overSocket(service, query)).toMatchObject([{ message }]);
});

test('answers suit proxies: kept alive for long, never stored, and refused in the type that was asked for', async () => {
  const { headers } = await fetch(`${service.url}/graphql?query={__typename}`);
  expect([headers.get('keep-alive'), headers.get('cache-control')]).toEqual(['timeout=120', 'no-store']);
  for (const accept of ['application/graphql-response+json', 'application/json']) {
    const refused = await post(service, '{ __typename }', { accept, authorization: 'Bearer wrong' });
    expect([refused.status, refused.headers.get('content-type')]).toEqual([401, `${accept}; charset=utf-8`]);
  }
});

describe('the log', () => {
  test("has each request and its hidden fault under one id, with neither token nor users' text", async () => {
    const instance = await instanceWith({ REASONGRAPH_LOG_LEVEL: 'info' });
    const token = await instance.tokens.sign({ id: 'private-id', roles: ['contributor'] }, 60_000);
    await clientOf(instance.url, token).believe('b', { text: 'A private text' });
    // No Float can be that, and GraphQL's complaint quotes it.
    await service.editByHand('MATCH (b:Belief) SET b.prior = b.text');
    const response = await post(instance, '{ belief(id: "b") { prior } }', {
      authorization: `Bearer ${token}`,
      'x-request-id': 'from-gateway',
    });
    expect([response.headers.get('x-request-id'), (await response.json()).errors[0].message]).toEqual([
      'from-gateway',
      'Something went wrong on the server.',
    ]);
    await expect
      .poll(() => instance.logs.filter(({ requestId }) => requestId === 'from-gateway'))
      .toMatchObject([{ level: 50, err: { frames: expect.any(Array) } }, { status: 200 }]);
    expect(JSON.stringify(instance.logs)).not.toMatch(new RegExp(`private|${token.split('.')[2]}`));
    const metrics = await (await fetch(`${instance.url}/metrics`)).text();
    expect(metrics).toContain('reasongraph_errors_total{code="INTERNAL_SERVER_ERROR"} 1');
    expect(metrics).toContain('reasongraph_request_seconds_count{status="200"} 2');
  });

  test('counts an unknown name of an operation as one error', async () => {
    const { url } = await instanceWith({});
    const response = await fetch(`${url}/graphql?query=query A{__typename}&operationName=B`);
    expect([response.status, (await response.json()).errors[0].message]).toEqual([
      400,
      'Unknown operation named "B".',
    ]);
    const metrics = await (await fetch(`${url}/metrics`)).text();
    expect(metrics.match(/^reasongraph_errors_total.*/gm)).toEqual([
      'reasongraph_errors_total{code="OPERATION_RESOLUTION_FAILURE"} 1',
    ]);
  });

  test('leaves out a message that poses as a frame', () => {
    const lines = [];
    createLog('info', { write: (line) => lines.push(line) }).error(
      { err: new Error('No\n    at private') },
      'Failed',
    );
    expect(lines.join()).toMatch(/^(?!.*private).*admission\.test/);
  });
});
