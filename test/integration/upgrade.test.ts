import { createHash } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { Readable } from 'node:stream';
import { expect, test } from 'vitest';
import { Graph } from '../../src/app/graph.js';
import { packagePath } from '../../src/common/package-path.js';
import { DAY_MS } from '../../src/common/time.js';
import { belief, range, supports, tree } from '../support/debates.js';
import { address, START, useService } from '../support/service.js';
import { near } from '../support/vectors.js';

const service = useService();

/** Release 1.0.0 wrote this, after votes, reviews, a hold, a merge, an event, a receipt, an erasure and two imports. */
const LINES = readFileSync(packagePath('test/fixtures/backups/1.0.0-by-api.jsonl'), 'utf8')
  .trim()
  .split('\n');
const [{ at: backedUpAt }, ...entries] = LINES.map((line) => JSON.parse(line));
const storedAs = (label) =>
  entries.filter(({ labels }) => labels?.includes(label)).map(({ properties }) => properties);

async function restoreAfter(days, lines = LINES) {
  service.passDays((new Date(backedUpAt) - START) / DAY_MS + days);
  await service.graph.restore(() => Readable.from(lines));
}

const open = (onUpgrade) =>
  Graph.open(address, { clock: service.clock, writeTimeoutMs: 60_000, cacheBytes: 0, onUpgrade }).then(
    (graph) => graph.close(),
  );

function cutShort() {
  throw new Error('Cut short');
}

const search = async (text) =>
  (await service.anyone.get(`{ searchStatements(text: "${text}") { statement { id } } }`)).map(
    ({ statement }) => statement.id,
  );

const historyOf = async (id) =>
  (
    await service.anyone.get(
      `{ belief(id: "${id}") { history(first: 99) { nodes { at standing summary } } } }`,
    )
  ).history.nodes;

test('the figures of 1.0.0 stay as they were, but for a repeated source', async () => {
  await restoreAfter(1);
  await service.expectScoresRight();
  const { nodes } = await service.admin.get(`{ statements(first: 200) { nodes {
    id strength converged ... on Belief { conclusionScore } ... on Argument { reasonRank weightedScore lifecycle }
  } } }`);
  const before = new Map(storedAs('Statement').map((properties) => [properties.id, properties]));
  const isMoved = (node) =>
    Object.entries(node).some(
      ([name, value]) =>
        !expect.objectContaining({ [name]: near(value, 9) }).asymmetricMatch(before.get(node.id)),
    );
  expect([
    nodes.length,
    nodes
      .filter(isMoved)
      .map(({ id }) => id)
      .sort(),
  ]).toEqual([before.size, ['cheap', 'compost']]);
  expect(await service.cypher('MATCH (e:Evidence {repeated: true}) RETURN e.id AS id ORDER BY id')).toEqual([
    { id: 'diary-again' },
    { id: 'prices-again' },
  ]);

  expect(new Set((await historyOf('mulch')).map(({ standing }) => standing))).toEqual(new Set([null]));
  expect((await historyOf('compost'))[0]).toMatchObject({
    standing: expect.any(Number),
    summary: expect.stringMatching(/^A source that is repeated now counts once\. The conclusion score fell/),
  });
  expect(await service.cypher('MATCH (entry:ScoreChange) RETURN entry')).toHaveLength(
    storedAs('ScoreChange').length + 1,
  );
});

test('all but an imported argument with no author is authored, and every link is plain and confirmed', async () => {
  await restoreAfter(1);
  const { orphan, frogs, midges, moist } = Object.fromEntries(
    (await service.cypher('MATCH (a:Argument) RETURN a.id AS id, a.authored AS authored')).map(
      ({ id, authored }) => [id, authored],
    ),
  );
  expect({ orphan, frogs, midges, moist }).toEqual({ orphan: true, frogs: true, midges: false, moist: true });
  expect(
    await service.cypher('MATCH ()-[link]->() WHERE link.premise OR link.unconfirmed RETURN link'),
  ).toEqual([]);
});

test('ageing that fell due before the upgrade keeps its date', async () => {
  await restoreAfter(30);
  const { agesAt } = storedAs('Argument').find(({ id }) => id === 'ageing');
  expect((await historyOf('mulch'))[0]).toMatchObject({
    at: new Date(agesAt.datetime).toISOString(),
    summary: expect.stringMatching(/^An argument beneath it went out of date/),
  });
  await service.expectScoresRight();
});

test('a large graph is upgraded in batches, and two instances finish what a third began', async () => {
  const debate = tree(4_500, 3);
  debate.links.push(supports('s1', 's4400'), supports('s2000', 's3'));
  await service.admin.import(debate);
  const before = await service.snapshot();
  await service.editByHand(`MATCH (s:Statement) REMOVE s.standing, s.standingCaption, s.standingBase, s.backers, s.mostVerified, s.authored, s.reasonCount
    WITH count(s) AS count MATCH (g:Graph) SET g.version = 6`);

  await expect(open(cutShort)).rejects.toThrow('Cut short');
  const [{ scored }] = await service.cypher(
    'MATCH (s:Statement) RETURN toFloat(count(s.standing)) AS scored',
  );
  expect([scored > 0, scored < 4_500]).toEqual([true, true]);
  expect(await service.ann.refusal('mutation { createBelief(input: { text: "New" }) { id } }')).toMatch(
    /^UNAVAILABLE: The stored data is being upgraded/,
  );
  expect((await fetch(`${service.url}/ready`)).status).toBe(503);

  await Promise.all(range(2).map(() => open()));
  expect(await service.snapshot()).toEqual(before);
  await service.ann.argue('later', 'OPPOSES', 's4499');
  await service.expectScoresRight();
});

test('statements are folded in batches, and an upgrade that is cut short goes on', async () => {
  await service.admin.import({
    statements: range(2_100).map((n) => belief(`b${n}`, { text: `L'été${n}x` })),
  });
  const before = await service.snapshot();
  await service.editByHand(
    'MATCH (s:Statement) REMOVE s.foldedWords WITH count(s) AS count MATCH (g:Graph) SET g.version = 6',
  );
  await expect(open(cutShort)).rejects.toThrow('Cut short');
  expect(await service.cypher('MATCH (s:Statement) RETURN toFloat(count(s.foldedWords)) AS folded')).toEqual([
    { folded: 2_000 },
  ]);
  expect((await fetch(`${service.url}/ready`)).status).toBe(503);

  await Promise.all(range(2).map(() => open()));
  expect(await service.snapshot()).toEqual(before);
  expect([await search('ete0x'), await search('ete999x')]).toEqual([['b0'], ['b999']]);
});

test('a backup of 1.0.0 is searched without regard to accents', async () => {
  const reworded = LINES.slice(0, -1).map((line) => {
    const entry = JSON.parse(line);
    if (entry.properties?.id !== 'mulch') return line;
    return JSON.stringify({
      ...entry,
      properties: { ...entry.properties, text: "Paillez l'été", name: "Paillez l'été" },
    });
  });
  const sha256 = createHash('sha256')
    .update(`${reworded.join('\n')}\n`)
    .digest('hex');
  await restoreAfter(1, [...reworded, JSON.stringify({ sha256 })]);
  expect(await search('ete')).toEqual(['mulch']);
  await service.expectScoresRight();
});

test('a backup of 1.0.0 becomes the default space, whole, and knows who has had a token', async () => {
  await restoreAfter(1);
  const spaces = await service.cypher(
    'MATCH (n) WHERE NOT n:Graph|Space|Revision RETURN n.space AS space, toFloat(count(n)) AS nodes',
  );
  // The one more is the entry in the history of the belief that moved.
  expect(spaces).toEqual([{ space: 'default', nodes: entries.filter(({ labels }) => labels).length + 1 }]);
  const invite = (personId) =>
    service.admin.refusal(`mutation { createSpaceInvitation(roles: [], personId: "${personId}") { id } }`);
  const [{ id: actorId }] = await service.cypher(
    'MATCH (p:Person)-[:MADE]->() WHERE p.id <> "admin" RETURN p.id AS id',
  );
  expect([await invite(actorId), await invite('never-seen')]).toEqual([
    expect.stringMatching(/^CONFLICT/),
    undefined,
  ]);
  // What is written next comes after all that 1.0.0 logged.
  await service.ann.believe('later');
  const { nodes } = await service.admin.get('{ debateChanges(first: 1) { nodes { statementId } } }');
  expect(nodes).toEqual([{ statementId: 'later' }]);
});

test('nodes get their space in batches, and an upgrade that is cut short goes on', async () => {
  await service.admin.import(tree(30, 3));
  await service.cypher('UNWIND range(1, 12000) AS n CREATE (:Judgement {space: "default", id: toString(n)})');
  const before = await service.snapshot();
  await service.editByHand(
    'MATCH (n) REMOVE n.space, n.spaceKey WITH count(n) AS count MATCH (g:Graph) SET g.version = 6',
  );
  await expect(open(cutShort)).rejects.toThrow('Cut short');
  expect(
    await service.cypher('MATCH (n) WHERE NOT n:Revision RETURN toFloat(count(n.space)) AS done'),
  ).toEqual([{ done: 10_000 }]);
  expect((await fetch(`${service.url}/ready`)).status).toBe(503);

  await Promise.all(range(2).map(() => open()));
  expect(await service.snapshot()).toEqual(before);
});
