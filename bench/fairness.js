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
const PAUSE_MS = 10;
/** The variable gets past the response cache. */
const CHEAP = '{ belief(id: "tree0") { text standing } }';

const vote = (id) => `mutation { voteOnArgument(id: "${id}", direction: UP) { id } }`;

/** Resolves once every subscription has had its update. */
async function subscribeMany(service) {
  const client = createClient({ url: service.url.replace('http', 'ws'), webSocketImpl: WebSocket });
  const query = (n) =>
    `subscription { beliefChanged(id: "tree0") { belief { map(first: ${2_000 - n}) { statements { id text standing } } } } }`;
  const updates = range(SUBSCRIPTIONS).map((n) => client.iterate({ query: query(n) }).next());
  // The protocol does not acknowledge a subscription.
  await sleep(sized(2_000, 500));
  return async () => {
    await service.send(vote('tree1'));
    for (const { value } of await Promise.all(updates)) assert.equal(value.errors, undefined);
    await client.dispose();
  };
}

async function beside(service, costly) {
  const [times, before] = [[], await service.cpuSeconds()];
  const state = { outcome: '' };
  const ended = millisecondsOf(async () => {
    state.outcome = await costly().then(
      () => 'answered',
      (error) => /over the limit (\w+)/.exec(error.message)?.[1] ?? Promise.reject(error),
    );
  });
  const ask = () => service.send(CHEAP, { unused: Math.random() });
  // The cheap requests come at a fixed rate. If each waited for the last, a long stall would count only once.
  const asked = [];
  for (let isOver = false; !isOver;) {
    asked.push(millisecondsOf(ask).then((ms) => times.push(ms)));
    isOver = await Promise.race([ended.then(() => true), sleep(PAUSE_MS, false)]);
  }
  await Promise.all(asked);
  const [after, { p99 }] = [await service.cpuSeconds(), percentiles(times)];
  const cpuSeconds = after - before;
  return { ...state, seconds: (await ended) / 1000, cpuSeconds, cheapP99: p99, met: p99 < GOAL_MS };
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
  for (const unused of range(sized(200, 1))) await service.send(CHEAP, { unused });

  const figures = {};
  for (const [name, query] of Object.entries(costlyQueries(SIZES.chain - 1)))
    figures[name] = await beside(service, () => service.send(query));
  figures['vote-under-cycles'] = await beside(service, () => service.send(vote('lever')));
  figures.subscriptions = await beside(service, await subscribeMany(service));
  figures['import-argdown'] = await beside(service, () => service.importFile(outline(SIZES.big), 'outline'));
  // These two are what real clients ask for, and must be answered.
  for (const [name, fields] of Object.entries({
    'whole-map':
      'map(first: 10000) { statements { id title text standing author { name } } links { fromId toId stance } }',
    'whole-export': 'export(format: JSON)',
  })) {
    figures[name] = await beside(service, () => service.send(`{ belief(id: "big0") { ${fields} } }`));
    assert.equal(figures[name].outcome, 'answered');
  }
  return figures;
}
