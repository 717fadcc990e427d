import { beforeEach, expect, test } from 'vitest';
import { voteOnArgument } from '../../src/debate/commands/opinions.js';
import { useService } from '../support/service.js';

const service = useService();

beforeEach(async () => {
  await service.ann.believe('b');
  await service.bob.argue('a', 'OPPOSES', 'b', {
    text: 'It costs too much.',
    evidence: [{ id: 'e', title: 'A quote' }],
  });
});

const latestEntry = async (id = 'b') =>
  (
    await service.anyone.get(
      `{ belief(id: "${id}") { history(first: 1) { nodes { summary causedBy { id } } } } }`,
    )
  ).history.nodes[0];

test('beliefs are listed by author, in every order', async () => {
  await service.bob.believe('his');
  for (const order of ['NEWEST', 'HIGHEST_SCORE', 'LOWEST_SCORE', 'MOST_CONTESTED'])
    expect(
      await service.anyone.get(`{ beliefs(authorId: "bob", orderBy: ${order}) { totalCount nodes { id } } }`),
    ).toEqual({
      totalCount: 1,
      nodes: [{ id: 'his' }],
    });
});

test('changes are listed since an instant, alone and with other filters', async () => {
  service.passDays(1);
  await service.bob.argue('later', 'OPPOSES', 'b');
  for (const filter of ['', 'within: "b"', 'actorId: "bob"'])
    expect(
      await service.anyone.get(
        `{ debateChanges(since: "2026-06-02T00:00:00Z" ${filter}) { totalCount nodes { statementId } } }`,
      ),
    ).toEqual({
      totalCount: 1,
      nodes: [{ statementId: 'later' }],
    });
});

test("a caller reads their own ratings and nobody else's, and who added a source", async () => {
  await service.ann.get(
    'mutation { rateArgument(id: "a", linkage: 10) { id } reviewEvidence(id: "e", quality: 20) { id } }',
  );
  const query =
    '{ argument(id: "a") { myRatings { coherence linkage } evidence { nodes { myQuality author { id } } } } }';
  const expected = (linkage, myQuality) => ({
    myRatings: { coherence: null, linkage },
    evidence: { nodes: [{ myQuality, author: { id: 'bob' } }] },
  });
  expect(await service.ann.get(query)).toEqual(expected(10, 20));
  for (const client of [service.bob, service.anyone])
    expect(await client.get(query)).toEqual(expected(null, null));
});

test('an entry of the history names its cause, for as long as the reader may see that', async () => {
  expect(await latestEntry()).toEqual({
    summary: expect.stringMatching(/^An objection was added: “It costs too much\.” The standing fell/),
    causedBy: { id: 'a' },
  });
  await service.ann.vote('a', 'UP');
  expect((await latestEntry()).summary).toMatch(
    /^An argument was voted up: “It costs too much\.” The standing fell/,
  );

  await service.moderator.hold('a');
  const summaries = async () =>
    (await service.anyone.get('{ belief(id: "b") { history { nodes { summary } } } }')).history.nodes.map(
      ({ summary }) => summary.split('.')[0],
    );
  const expected = [
    'A statement beneath it was removed',
    'An argument was voted up',
    'An objection was added',
    expect.stringMatching(/^It began/),
  ];
  expect(await summaries()).toEqual(expected);
  await service.moderator.remove('a');
  service.passDays(1);
  await service.ann.believe('a', { text: 'Something else' });
  expect(await summaries()).toEqual(expected);
});

test('of votes that share a transaction, each is the cause only where it is alone', async () => {
  await service.ann.believe('c');
  await service.bob.argue('x', 'SUPPORTS', 'c');
  await service.bob.argue('y', 'SUPPORTS', 'c');
  const voter = service.graph.contextFor({ id: 'cy', roles: ['contributor'] });
  let votes;
  // They wait behind this write, and so are applied together.
  await service.operator().writeExclusive(async () => {
    votes ??= ['a', 'x', 'y'].map((id) => voteOnArgument(voter, { id, direction: 'UP' }));
  });
  await Promise.all(votes);
  expect((await latestEntry()).causedBy).toEqual({ id: 'a' });
  expect(await latestEntry('c')).toEqual({
    summary: expect.stringMatching(/^The standing rose/),
    causedBy: null,
  });
});

test("a belief's author may change its title after a reply, and nothing else", async () => {
  const update = (client, input, id = 'b') =>
    client.refusal(`mutation { updateStatement(id: "${id}", input: { ${input} }) { id } }`);
  expect(await update(service.ann, 'title: "Better", text: "Belief b"')).toBeUndefined();
  expect(await service.anyone.get('{ belief(id: "b") { title } }')).toEqual({ title: 'Better' });
  await service.ann.vote('a', 'UP');
  for (const [client, input, id] of [
    [service.ann, 'title: "Best", text: "The opposite"'],
    [service.ann, 'prior: 99'],
    [service.bob, 'title: "Mine"'],
    [service.bob, 'title: "Mine"', 'a'],
  ])
    expect(await update(client, input, id), input).toMatch(/^FORBIDDEN/);
  await update(service.moderator, 'title: "Civil"');
  expect(await update(service.ann, 'title: "Rude"')).toMatch(/^FORBIDDEN/);
});
