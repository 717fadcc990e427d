// Each measures us beside a baseline, checks that both give the same answers, and returns its figures by name.
import assert from 'node:assert/strict';
import { byId, required } from '../dist/common/collections.js';
import { scoreDebate } from '../dist/debate/scoring/score-debate.js';
import { readDocument } from '../dist/formats/document.js';
import { benchCore, benchCoreShared } from './core.js';
import { DEBATES, dice, idOf, LARGE, largeDebate } from './debates.js';
import { benchImport, loaded } from './importing.js';
import { compare, range } from './measure.js';
import { anyArgument, anyPage, createMembers, createVoters, PAGE, PEER_PAGE } from './operations.js';
import { readDebates, voteBesideImport, votes, votesInSpaces } from './votes.js';

const { random, below } = dice(0.75);

/** Every page that a benchmark can ask for. */
async function expectEqualPages(service, peer) {
  const withoutConnections = (_, value) => value?.nodes ?? value;
  for (const batch of range(DEBATES / 10))
    await Promise.all(
      range(10).map(async (n) => {
        const variables = { id: idOf(10 * batch + n) };
        const ours = JSON.parse(await service.send(PAGE, variables), withoutConnections);
        assert.deepEqual([ours.data.belief], (await peer.ask(PEER_PAGE, variables)).statements);
      }),
    );
}

function pages(name, goal, clients, { serviceOf = loaded, variablesOf = anyPage, byMembers = false } = {}) {
  return async (fixture) => {
    await loaded(fixture);
    const [service, { peer }] = [await serviceOf(fixture), await fixture.baselines()];
    await expectEqualPages(service, peer);
    const members = byMembers ? await createMembers(fixture) : [];
    let turn = 0;
    const ours = () => service.send(PAGE, variablesOf(DEBATES), members[turn++ % members.length]?.token);
    return {
      [name]: await compare({ goal, clients, ours, theirs: () => peer.send(PEER_PAGE, anyPage(DEBATES)) }),
    };
  };
}

async function mixedLoad(fixture) {
  const [service, { peer }, vote] = [
    await loaded(fixture),
    await fixture.baselines(),
    await createVoters(fixture),
  ];
  await readDebates(service);
  const mix = (client, page, cast) => () =>
    random() < 0.05 ? cast(client, anyArgument(DEBATES)) : client.send(page, anyPage(DEBATES));
  const figures = await compare({
    goal: 4,
    clients: 16,
    ours: mix(service, PAGE, vote.ours),
    theirs: mix(peer, PEER_PAGE, vote.theirs),
  });
  // The peer reads what is stored, so this would show a stale cache.
  await expectEqualPages(service, peer);
  return { 'mixed-load': figures };
}

const WHAT_IF = `query ($scenario: ScenarioInput!) { belief(id: "${LARGE.id}") { whatIf(scenario: $scenario) { conclusionScore strength } } }`;
const BENEATH = `{ countBeneath(id: "${LARGE.id}") }`;

async function whatIf(fixture) {
  const [service, { bare }] = [await loaded(fixture), await fixture.baselines()];
  assert.equal((await bare.ask(BENEATH)).countBeneath, LARGE.size);
  const debate = await readDocument(largeDebate(), new Date());
  Object.assign(required(byId(debate.statements), 'l1'), { coherence: 1 });
  const expected = required(scoreDebate(debate, new Date()), LARGE.id).figures.strength;
  const { belief } = await service.ask(WHAT_IF, {
    scenario: { change: [{ id: 'l1', to: { coherence: 1 } }] },
  });
  assert.ok(Math.abs(belief.whatIf.strength - expected) < 1e-9);

  const ours = () => service.send(WHAT_IF, { scenario: { remove: [`l${1 + below(LARGE.size - 1)}`] } });
  return { 'what-if': await compare({ goal: 3, clients: 1, ours, theirs: () => bare.send(BENEATH) }) };
}

/** Finding the five cruxes of a verdict, against five what-ifs on the same tree. */
async function cruxes(fixture) {
  const [service, id, prefix] = [await fixture.service(), 'tree', 't'];
  await service.importFile(largeDebate({ id, prefix, isTree: true }), id);
  const cruxesQuery = `{ belief(id: "${id}") { verdict { cruxes { statement { id } ifTrue } } } }`;
  const whatIfQuery = `query ($scenario: ScenarioInput!) { belief(id: "${id}") { whatIf(scenario: $scenario) { standing } } }`;
  for (const { statement, ifTrue } of (await service.ask(cruxesQuery)).belief.verdict.cruxes) {
    const { belief } = await service.ask(whatIfQuery, {
      scenario: { suppose: [{ ...statement, holds: true }] },
    });
    assert.ok(Math.abs(belief.whatIf.standing - ifTrue) < 1e-9);
  }
  const theirs = async () => {
    for (const holds of [true, false, true, false, true])
      await service.send(whatIfQuery, {
        scenario: { suppose: [{ id: prefix + (1 + below(LARGE.size - 1)), holds }] },
      });
  };
  // The unused variable gets past the response cache.
  const ours = () => service.send(cruxesQuery, { unused: random() });
  return { cruxes: await compare({ goal: 1, clients: 1, ours, theirs }) };
}

/** In the order in which they run. */
export const BENCHMARKS = {
  core: benchCore,
  'core-shared': benchCoreShared,
  import: benchImport,
  'what-if': whatIf,
  cruxes,
  'page-read-cold': pages('page-read-cold', 1, 16, { serviceOf: (fixture) => fixture.uncached() }),
  // As if no caller ever asked the same twice: statements are cached, and the response cache never hits.
  'page-read-unrepeated': pages('page-read-unrepeated', 3.5, 16, {
    variablesOf: (debates) => ({ ...anyPage(debates), unused: random() }),
  }),
  'page-read': pages('page-read', 8, 16),
  'page-read-many': pages('page-read-many', 8, 16, { byMembers: true }),
  'page-read-single': pages('page-read-single', 3, 1),
  'votes-hot': votes('votes-hot', 1, 1),
  'votes-spread': votes('votes-spread', 0.8, DEBATES),
  'mixed-load': mixedLoad,
  'vote-beside-import': voteBesideImport,
  'votes-spaces': votesInSpaces,
};
