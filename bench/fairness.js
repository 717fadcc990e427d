// One caller asks for something costly, and another goes on asking for something cheap. The heap is 512 MB.
import assert from 'node:assert/strict';
import { setTimeout as sleep } from 'node:timers/promises';
import { createClient } from 'graphql-ws';
import WebSocket from 'ws';
import { bushyTree, chain, costlyQueries, longTexts, outline, unsettledCycles } from './costly-requests.js';
import { millisecondsOf, percentiles, range } from './measure.js';
import { sized } from './smoke.js';

const SIZES = {
  chain: sized(1_000, 10),
  tree: sized(4_000, 60),
  big: sized(16_000, 60),
  cycles: sized(8, 0),
};
const SUBSCRIPTIONS = sized(100, 2);
const GOAL_MS = 250;
const PAUSE_MS = 20;
const CHEAP = '{ belief(id: "tree0") { text standing } }';

const NO_TOKEN = '';

/** The variable gets past the response cache. */
const sendAnew = (service, query, token) => service.send(query, { unused: Math.random() }, token);

/** Each is another person's, so that it moves the scores. */
async function vote({ sign }, service, id) {
  const token = await sign(`voter ${Math.random()}`, 'contributor');
  await service.send(`mutation { voteOnArgument(id: "${id}", direction: UP) { id } }`, {}, token);
}

/** Gives a function that makes a change, and resolves once every subscription has had an update. */
async function subscribeMany(client) {
  const query = (n) =>
    `subscription { beliefChanged(id: "tree0") { belief { map(first: ${2_000 - n}) { statements { id text standing } } } } }`;
  const subscriptions = range(SUBSCRIPTIONS).map((n) => client.iterate({ query: query(n) }));
  // The protocol does not acknowledge a subscription.
  await sleep(2_000);
  return async (change) => {
    const updating = Promise.all(subscriptions.map((each) => each.next()));
    let updates;
    // On a busy machine, a subscription may have begun too late for the first change.
    do await change();
    while (!(updates = await Promise.race([updating, sleep(30_000, undefined, { ref: false })])));
    for (const { value } of updates) assert.equal(value.errors, undefined);
  };
}

/** "answered", or the limit that the request met. */
const outcomeOf = (costly) =>
  costly().then(
    () => 'answered',
    (error) => /over the limit (\w+)/.exec(error.message)?.[1] ?? Promise.reject(error),
  );

/** Runs the costly request twice: beside cheap ones for their latency, and alone for what it takes itself. */
async function measure(service, costly) {
  const asked = [];
  const ended = outcomeOf(costly);
  // The cheap requests come at a fixed rate. If each waited for the last, a long stall would count only once.
  for (let isOver = false; !isOver;) {
    const ask = () => sendAnew(service, CHEAP, NO_TOKEN);
    asked.push(millisecondsOf(ask));
    isOver = await Promise.race([ended.then(() => true), sleep(PAUSE_MS, false)]);
  }
  const { p99 = Infinity } = percentiles(await Promise.all(asked));
  const before = await service.cpuSeconds();
  const seconds = (await millisecondsOf(() => outcomeOf(costly))) / 1000;
  const cpuSeconds = (await service.cpuSeconds()) - before;
  return { outcome: await ended, seconds, cpuSeconds, cheapP99: p99, met: p99 < GOAL_MS };
}

export async function benchFairness(fixture) {
  const service = await fixture.serve({ NODE_OPTIONS: '--max-old-space-size=512', REASONGRAPH_MODEL: 'off' });
  const files = {
    chain: chain(SIZES.chain),
    long: longTexts(),
    tree: bushyTree('tree', SIZES.tree),
    big: bushyTree('big', SIZES.big),
    cycles: unsettledCycles(SIZES.cycles),
  };
  for (const [id, file] of Object.entries(files)) await service.importFile(file, id);
  for (let left = sized(200, 1); left > 0; left--) await sendAnew(service, CHEAP, NO_TOKEN);

  const figures = {};
  for (const [name, query] of Object.entries(costlyQueries(SIZES.chain - 1)))
    figures[name] = await measure(service, () => sendAnew(service, query));
  const cruxes = (n) => sendAnew(service, `{ belief(id: "big0") { cruxes(first: ${n + 1}) { gradient } } }`);
  figures['many-at-once'] = await measure(service, () => Promise.all(range(sized(60, 2)).map(cruxes)));
  figures['vote-under-cycles'] = await measure(service, () => vote(fixture, service, 'lever'));
  const client = createClient({ url: service.url.replace('http', 'ws'), webSocketImpl: WebSocket });
  const updateAfter = await subscribeMany(client);
  figures.subscriptions = await measure(service, () => updateAfter(() => vote(fixture, service, 'tree1')));
  await client.dispose();
  const file = outline(SIZES.big);
  figures['import-argdown'] = await measure(service, () =>
    service.importFile(file, `outline ${Math.random()}`),
  );
  // These two are what real clients ask for, and must be answered.
  for (const [name, fields] of Object.entries({
    'whole-map':
      'map(first: 10000) { statements { id title text standing author { name } } links { fromId toId stance } }',
    'whole-export': 'export(format: JSON)',
  })) {
    figures[name] = await measure(service, () => sendAnew(service, `{ belief(id: "big0") { ${fields} } }`));
    assert.equal(figures[name].outcome, 'answered');
  }
  return figures;
}
