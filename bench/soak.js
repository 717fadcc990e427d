// Runs a mixed load on a service and a Neo4j of its own, and reports errors and memory. See docs/operations.md.
import { setTimeout as sleep } from 'node:timers/promises';
import { parseArgs } from 'node:util';
import { randomLcg } from 'd3-random';
import { createClient } from 'graphql-ws';
import WebSocket from 'ws';
import { range } from './measure.js';
import { withFixture } from './fixture.js';

const { values } = parseArgs({
  options: { minutes: { type: 'string', default: '10' }, clients: { type: 'string', default: '8' } },
});
const [minutes, clients] = [Number(values.minutes), Number(values.clients)];
if (!(minutes > 0 && clients >= 1)) throw new Error('--minutes and --clients must be positive numbers.');

const [DEBATES, SIZE, REPORTS] = [20, 50, 10];
const random = randomLcg(0.5);
const below = (count) => Math.floor(random() * count);

function debates() {
  const statements = range(DEBATES).flatMap((debate) =>
    range(SIZE).map((n) => ({
      id: `d${debate}s${n}`,
      text: `Statement ${n} of debate ${debate}`,
      ...(n === 0
        ? { kind: 'BELIEF' }
        : { kind: 'ARGUMENT', toId: `d${debate}s${(n - 1) >> 2}`, stance: n % 3 ? 'SUPPORTS' : 'OPPOSES' }),
    })),
  );
  return JSON.stringify({ format: 'reasongraph', version: 1, statements });
}

let written = 0;

/**
 * One piece of work. What it adds it also deletes, so the graph stays the same size. Most operations have their
 * values in their text, as careless clients' do, so that ever new ones fill whatever caches them.
 */
async function work({ ask, url }) {
  const [debate, chance] = [below(DEBATES), random()];
  const [belief, argument] = [`d${debate}s0`, `d${debate}s${1 + below(SIZE - 1)}`];
  if (chance < 0.7)
    return ask(
      'query ($belief: ID!) { belief(id: $belief) { strength reasons { nodes { text reasons(first: 3) { nodes { text strength } } } } } }',
      { belief },
    );
  if (chance < 0.85)
    return ask(
      `mutation { voteOnArgument(id: "${argument}", direction: ${below(2) ? 'UP' : 'DOWN'}) { strength } }`,
    );
  if (chance < 0.9)
    return ask(
      `{ belief(id: "${belief}") { cruxes { gradient } whatIf(scenario: { remove: ["${argument}"] }) { strength } } }`,
    );
  if (chance < 0.95) return ask(`{ searchStatements(text: "statement ${below(SIZE)}") { score } }`);
  const socket = createClient({ url: url.replace('http', 'ws'), webSocketImpl: WebSocket });
  const updates = socket.iterate({
    query: `subscription { beliefChanged(id: "${belief}") { belief { strength } } }`,
  });
  const id = `new${written++}`;
  try {
    await ask(
      `mutation { createArgument(input: { id: "${id}", text: "${id}", toId: "${argument}", stance: OPPOSES }) { id } }`,
    );
    await ask(`mutation { deleteStatement(id: "${id}") }`);
  } finally {
    await updates.return?.();
    await socket.dispose();
  }
}

await withFixture(undefined, async (fixture) => {
  const service = await fixture.service();
  await service.importFile(debates());
  const errors = new Map();
  let [done, running] = [0, true];
  const loops = range(clients).map(async () => {
    while (running)
      await work(service).then(
        () => done++,
        ({ message }) => errors.set(message, (errors.get(message) ?? 0) + 1),
      );
  });
  for (const report of range(REPORTS)) {
    await sleep((minutes * 60_000) / REPORTS);
    const failed = [...errors.values()].reduce((total, count) => total + count, 0);
    console.log(
      JSON.stringify({
        minute: (minutes * (report + 1)) / REPORTS,
        done,
        errors: failed,
        ...(await service.memory()),
      }),
    );
  }
  running = false;
  await Promise.all(loops);
  for (const [message, count] of errors) console.error(`${count} × ${message}`);
  if (errors.size > 0) process.exitCode = 1;
});
