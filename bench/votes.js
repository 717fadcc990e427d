// Votes, with all above them rescored, against a bare write and beside an import.
import assert from 'node:assert/strict';
import { chunks, required } from '../dist/common/collections.js';
import { readDebate, scoreDebate } from '../dist/library/index.js';
import { asFile, debate, DEBATE_SIZE, DEBATES, dice, idOf } from './debates.js';
import { FILES, importPart, loaded } from './importing.js';
import { compare, comparisonOf, loadFor, loadUntil, range } from './measure.js';
import { anyArgument, CREATE_SPACE, createVoters } from './operations.js';
import { sized } from './smoke.js';

const CLIENTS = 32;
const SPACES = 8;
const ALONE_MS = sized(5_000, 100);

const { below, pick } = dice(0.125);

/** Scores a debate from its export, from scratch, and compares with what is served. */
async function expectLiveScores(service, number) {
  const { belief } = await service.ask(
    'query ($id: ID!) { belief(id: $id) { export(format: JSON) map { statements { id strength } } } }',
    { id: idOf(number) },
  );
  const scored = scoreDebate(await readDebate(belief.export));
  assert.equal(belief.map.statements.length, scored.size);
  for (const each of belief.map.statements)
    assert.ok(Math.abs(each.strength - required(scored, each.id).strength) < 1e-9);
}

/** The same as a few minutes of votes would do: it brings every statement of the debates into the cache. */
export async function readDebates(service, numbers = range(DEBATES)) {
  const query = 'query ($id: ID!) { belief(id: $id) { map { truncated } } }';
  // An instance caches nothing in its first moments in a space, so the first few are read again.
  for (const some of chunks([...numbers, ...numbers.slice(0, 8)], 4))
    await Promise.all(some.map((number) => service.send(query, { id: idOf(number) })));
}

export function votes(name, goal, debates) {
  return async (fixture) => {
    const [service, { bare }] = [await loaded(fixture), await fixture.baselines()];
    const vote = await createVoters(fixture);
    await readDebates(service, range(debates));
    const id = anyArgument(debates);
    assert.deepEqual(JSON.parse(await vote.ours(service, id)), JSON.parse(await vote.theirs(bare, id)));
    const figures = await compare({
      goal,
      clients: CLIENTS,
      ours: () => vote.ours(service, anyArgument(debates)),
      theirs: () => vote.theirs(bare, anyArgument(debates)),
    });
    for (const number of range(Math.min(debates, 10))) await expectLiveScores(service, number);
    return { [name]: figures };
  };
}

/** A space with every eighth of the debates. One that was kept from an earlier run has them already. */
async function spaceWithDebates(fixture, first) {
  const [service, id] = [await fixture.service(), `votes-${first}`];
  const [client, numbers] = [service.in(id), range(DEBATES).filter((number) => number % SPACES === first)];
  if ((await fixture.cypher('MATCH (s:Space {id: $id}) RETURN s.id', { id })).length === 0) {
    await service.send(CREATE_SPACE, { id });
    await client.importFile(asFile(numbers.flatMap(debate)), 'debates');
  }
  await readDebates(client, numbers);
  const vote = await createVoters(fixture, id);
  return { client, numbers, vote, anyArgument: () => idOf(pick(numbers), 1 + below(DEBATE_SIZE - 1)) };
}

export async function votesInSpaces(fixture) {
  const spaces = [];
  for (const first of range(SPACES)) spaces.push(await spaceWithDebates(fixture, first));
  const { bare } = await fixture.baselines();
  const inAnySpace = (cast) => () => cast(pick(spaces));
  const figures = await compare({
    goal: 0.8,
    clients: CLIENTS,
    ours: inAnySpace((space) => space.vote.ours(space.client, space.anyArgument())),
    theirs: inAnySpace((space) => space.vote.theirs(bare, space.anyArgument())),
  });
  for (const { client, numbers } of spaces) await expectLiveScores(client, numbers[0]);
  return { 'votes-spaces': figures };
}

/** One voter, while the same instance imports all the debates into another space, and alone before and after. */
export async function voteBesideImport(fixture) {
  const [service, id] = [await loaded(fixture), `import-${Date.now()}`];
  const vote = await createVoters(fixture);
  await service.send(CREATE_SPACE, { id });
  await readDebates(service);
  const cast = () => vote.ours(service, anyArgument(DEBATES));
  await loadFor(ALONE_MS, 1, cast);
  const before = await loadFor(ALONE_MS, 1, cast);
  let isImported = false;
  async function importAll() {
    for (const part of range(FILES)) await importPart(service.in(id), part);
    isImported = true;
  }
  const [beside] = await Promise.all([loadUntil(() => isImported, 1, cast), importAll()]);
  const after = await loadFor(ALONE_MS, 1, cast);
  await expectLiveScores(service.in(id), DEBATES - 1);
  return { 'vote-beside-import': comparisonOf(0.25, { ours: [beside], theirs: [before, after] }) };
}
