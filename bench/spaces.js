// What the same work costs with a thousand spaces as with one. A ratio here is the later cost over the earlier.
import assert from 'node:assert/strict';
import { setTimeout as sleep } from 'node:timers/promises';
import { asFile, debate, dice, idOf } from './debates.js';
import { loadFor, percentiles, range } from './measure.js';
import { CREATE_SPACE, PAGE, VOTE } from './operations.js';
import { sized } from './smoke.js';

const SPACES = sized(1_000, 4);
const SIZE = 12;
const CLIENTS = 4;
const IDLE_MS = sized(4_000, 50);
const PEOPLE = ['ann', 'bob', 'cleo'];

const { random, below, pick } = dice(0.25);
const spaceOf = (n) => `class-${n}`;

/** Every space has the same ids and people. Only the belief's text tells them apart. */
function fileOf(space) {
  const [belief, ...reasons] = debate(0).slice(0, SIZE);
  const votes = PEOPLE.map((personId) => ({ personId, direction: 'UP' }));
  return asFile([{ ...belief, text: space }, ...reasons.map((reason) => ({ ...reason, votes }))]);
}

async function forEachSpace(from, to, work) {
  let next = from;
  const client = async () => {
    while (next < to) await work(spaceOf(next++));
  };
  await Promise.all(range(CLIENTS).map(client));
}

async function medianOf(work) {
  await loadFor(sized(1_500, 1), CLIENTS, work);
  return percentiles((await loadFor(sized(1_500, 20), 1, work)).times).p50;
}

// The unused variable gets past the response cache.
const page = (client) => client.ask(PAGE, { id: idOf(0), unused: random() });
const vote = (client) =>
  client.send(VOTE, { id: idOf(0, 1 + below(SIZE - 1)), direction: pick(['UP', 'DOWN']) });

async function idleCostsOf(service) {
  const [queries, cpuSeconds] = [await service.queries(), await service.cpuSeconds()];
  await sleep(IDLE_MS);
  const perSecond = (figure) => (1000 * figure) / IDLE_MS;
  return {
    'idle-cpu-ms-per-s': perSecond(1000 * ((await service.cpuSeconds()) - cpuSeconds)),
    'idle-queries-per-s': perSecond((await service.queries()) - queries),
  };
}

/** Measures a new instance, which has seen none of the spaces. */
async function costsWith(fixture, count) {
  let service;
  const starts = [];
  while (starts.length < sized(3, 1)) {
    await service?.stop();
    service = await fixture.serve();
    starts.push(service.startMs);
  }
  const [first, any] = [service.in(spaceOf(0)), () => service.in(spaceOf(below(count)))];
  const inOneSpace = {
    'start-ms': percentiles(starts).p50,
    'page-ms': await medianOf(() => page(first)),
    'vote-ms': await medianOf(() => vote(first)),
    'live-mb': (await service.memory()).liveMb,
  };
  const queries = await service.queries();
  await forEachSpace(0, count, async (space) =>
    assert.equal((await page(service.in(space))).belief.text, space),
  );
  assert.ok((await service.queries()) > queries, 'The probe counts no queries.');
  const inAll = {
    'page-anywhere-ms': await medianOf(() => page(any())),
    'vote-anywhere-ms': await medianOf(() => vote(any())),
    // Before the heap is measured, since that collection goes on in the background.
    ...(await idleCostsOf(service)),
    'live-mb-all-in-use': (await service.memory()).liveMb,
  };
  await service.stop();
  return { ...inOneSpace, ...inAll };
}

export async function benchSpaces(fixture) {
  const loader = await fixture.serve();
  if ((await fixture.cypher('MATCH (s:Space {id: $id}) RETURN s.id', { id: spaceOf(0) })).length > 0)
    throw new Error('The spaces are already there: leave out --keep.');
  const create = (from, to) =>
    forEachSpace(from, to, async (id) => {
      await loader.send(CREATE_SPACE, { id });
      await loader.in(id).importFile(fileOf(id), 'lesson');
    });

  await create(0, 1);
  // Making the other spaces warms Neo4j up, which would otherwise favour the later figures.
  const first = loader.in(spaceOf(0));
  await loadFor(sized(6_000, 1), CLIENTS, () => vote(first).then(() => page(first)));
  const before = await costsWith(fixture, 1);
  await create(1, SPACES);
  await loader.stop();
  const after = await costsWith(fixture, SPACES);

  return Object.fromEntries(
    Object.entries(before).map(([name, one]) => [
      `spaces-${name}`,
      { ratio: one > 0 ? after[name] / one : null, oneSpace: one, manySpaces: after[name] },
    ]),
  );
}
