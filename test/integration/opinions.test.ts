import { beforeEach, expect, test } from 'vitest';
import { range } from '../support/debates.js';
import { useService } from '../support/service.js';

const service = useService();
const rate = (client, figures) =>
  client.get(`mutation { rateArgument(id: "a", ${figures}) { coherence linkage } }`);
const review = (client, parts) =>
  client.get(
    `mutation { reviewEvidence(id: "e" ${parts}) { verified disputed credibility quality myReview } }`,
  );

beforeEach(async () => {
  await service.ann.believe('b');
  await service.ann.argue('a', 'SUPPORTS', 'b', {
    coherence: 80,
    evidence: [{ id: 'e', title: 'A study', quality: 80 }],
  });
});

test('a person has one vote, which they can change and withdraw', async () => {
  await service.bob.vote('a', 'UP');
  expect(await service.bob.vote('a', 'UP')).toEqual({ votes: { up: 1, down: 0, mine: 'UP' } });
  expect(await service.bob.vote('a', 'DOWN')).toEqual({ votes: { up: 0, down: 1, mine: 'DOWN' } });
  expect(await service.anyone.get('{ argument(id: "a") { votes { down mine } } }')).toEqual({
    votes: { down: 1, mine: null },
  });
  expect(await service.bob.vote('a', null)).toEqual({ votes: { up: 0, down: 0, mine: null } });
});

test('votes that arrive together all count, and a refused one stops no other', async () => {
  const refusals = await Promise.all([
    ...range(40).map((n) =>
      service
        .as(`p${n % 30}`, 'contributor')
        .refusal('mutation { voteOnArgument(id: "a", direction: UP) { id } }'),
    ),
    service.bob.refusal('mutation { voteOnArgument(id: "gone", direction: UP) { id } }'),
  ]);
  expect(refusals.filter(Boolean)).toEqual(['NOT_FOUND: There is no argument with the id "gone".']);
  expect(await service.anyone.get('{ argument(id: "a") { votes { up } } }')).toEqual({ votes: { up: 30 } });
  await service.expectScoresRight();
});

test("the author's figure is one rating among others", async () => {
  expect(await rate(service.bob, 'linkage: 20')).toEqual({ coherence: 60, linkage: 40 });
  expect(await rate(service.bob, 'coherence: 100')).toEqual({ coherence: 70, linkage: 40 });
  expect(await rate(service.bob, 'coherence: null')).toEqual({ coherence: 60, linkage: 40 });
});

test("the latest moderator's figure stands as given, until it is withdrawn", async () => {
  expect(await rate(service.moderator, 'coherence: 20')).toMatchObject({ coherence: 20 });
  expect(await rate(service.bob, 'coherence: 100')).toMatchObject({ coherence: 20 });
  expect(await rate(service.admin, 'coherence: 0')).toMatchObject({ coherence: 0 });
  expect(await rate(service.admin, 'coherence: null')).toMatchObject({
    coherence: (100 + 80 + 100 + 20) / 5,
  });
  await service.expectScoresRight();
});

test('a review moves credibility, and each part is kept or withdrawn on its own', async () => {
  const untouched = { verified: 0, disputed: 0, credibility: 50, quality: 60, myReview: null };
  const verified = { verified: 1, credibility: 60, myReview: 'VERIFIED' };
  expect(await review(service.bob, 'review: VERIFIED')).toEqual({ ...untouched, ...verified });
  expect(await review(service.bob, 'quality: 20')).toEqual({ ...untouched, ...verified, quality: 50 });
  expect(await review(service.bob, 'review: DISPUTED')).toMatchObject({
    verified: 0,
    disputed: 1,
    credibility: 40,
  });
  expect(await review(service.bob, 'review: null')).toEqual({ ...untouched, quality: 50 });
  expect(await review(service.bob, '')).toEqual(untouched);
  await service.expectScoresRight();
});

test('evidence is listed in the order in which it was added, and removing it rescores', async () => {
  for (const id of ['z', 'c'])
    await service.bob.get(
      `mutation { addEvidence(argumentId: "a", input: { id: "${id}", title: "Source ${id}" }) { argument { id } } }`,
    );
  const { evidence } = await service.anyone.get(
    '{ argument(id: "a") { evidence(first: 2) { nodes { id } totalCount pageInfo { endCursor } } } }',
  );
  expect(evidence).toMatchObject({ nodes: [{ id: 'e' }, { id: 'z' }], totalCount: 3 });
  expect(
    await service.ann.get(
      `mutation { removeEvidence(id: "e") { health { strength } evidence(after: "${evidence.pageInfo.endCursor}") { nodes { id } } } }`,
    ),
  ).toEqual({ health: { strength: 75 }, evidence: { nodes: [{ id: 'c' }] } });
});
