import { beforeEach, expect, test } from 'vitest';
import { refutationOf } from '../support/refutation.js';
import { useService } from '../support/service.js';

const service = useService();

/** Every way to a statement that a reader has. */
const EVERYTHING = `
  fragment statement on Statement {
    id text title held holdReason circular standing strength bayesian: strength(model: BAYESIAN) viewerCanEdit path { id }
    reasons { totalCount edges { effect node { id } } } bearsOn { totalCount nodes { id } }
    byStanding: reasons(orderBy: STANDING) { edges { premise unconfirmed node { id } } }
    ... on Argument { reasonRank lifecycle evidence { totalCount } obituary { killedBy { id } } }
    ... on Belief {
      verdict { standing level summary votes shares { points statement { id } } cruxes { ifTrue statement { id } } }
      range: interval(basis: STANDING) { low high }
      conclusionScore breakdown { supporting { count } opposing { count } }
      map { truncated statements { id } links { fromId toId } } small: map(first: 2) { truncated statements { id } }
      cruxes { gradient statement { id } } attribution { statement { id } } interval { low high }
      breakpoint(direction: DOWN, basis: STRENGTH) { remove { id } }
      whatIf(scenario: { at: "2040-01-01" }) { strength moved { statement { id } } }
    }
  }
  {
    statement(id: "secret") { id } argument(id: "secret") { id } belief(id: "secret-belief") { id }
    statements { totalCount nodes { ...statement } }
    held: statements(held: true) { totalCount nodes { id } }
    unheld: statements(held: false) { totalCount }
    byAuthor: statements(authorId: "bob") { totalCount nodes { id } }
    within: statements(within: "b") { totalCount nodes { id } }
    withinHeld: statements(within: "secret") { totalCount }
    beliefs { totalCount nodes { id } }
    best: beliefs(orderBy: HIGHEST_SCORE) { nodes { id } } contested: beliefs(orderBy: MOST_CONTESTED) { nodes { id } }
    searchStatements(text: "secret") { score }
    _entities(representations: [{ __typename: "Statement", id: "secret" }, { __typename: "Belief", id: "secret-belief" }]) { __typename }
    debateChanges { totalCount nodes { kind statementId before after } }
    changesWithin: debateChanges(within: "b") { totalCount } changesBy: debateChanges(actorId: "bob") { totalCount }
  }`;

const ATTEMPTS = [
  'createArgument(input: { text: "No", toId: "secret", stance: OPPOSES }) { id }',
  'updateStatement(id: "secret", input: { text: "New" }) { id }',
  'deleteStatement(id: "secret")',
  'linkStatements(fromId: "secret", toId: "a", stance: OPPOSES) { id }',
  'linkStatements(fromId: "a", toId: "secret-belief", stance: OPPOSES) { id }',
  'unlinkStatements(fromId: "secret", toId: "b") { id }',
  'addEvidence(argumentId: "secret", input: { title: "More" }) { id }',
  'removeEvidence(id: "secret-evidence") { id }',
  'reviewEvidence(id: "secret-evidence", review: DISPUTED) { id }',
  'voteOnArgument(id: "secret", direction: UP) { id }',
  'voteOnArgument(id: "secret-belief", direction: UP) { id }',
  'rateArgument(id: "secret", linkage: 1) { id }',
].map((mutation) => `mutation { ${mutation} }`);
ATTEMPTS.push(
  '{ belief(id: "b") { whatIf(scenario: { remove: ["secret"] }) { strength } } }',
  '{ belief(id: "b") { whatIf(scenario: { suppose: [{ id: "secret", holds: true }] }) { standing } } }',
  '{ currentPerson { expertise(statementId: "secret") } }',
  '{ currentPerson { learningPath(beliefId: "secret-belief") { circular } } }',
);

async function plantSecrets() {
  await service.bob.believe('secret-belief');
  await service.bob.argue('secret', 'OPPOSES', 'b', {
    evidence: [{ id: 'secret-evidence', title: 'A secret' }],
  });
  await service.bob.link('secret', 'OPPOSES', 'a');
  await service.bob.link('secret-belief', 'SUPPORTS', 'secret');
  await service.moderator.hold('secret', true, 'A secret reason');
  await service.moderator.hold('secret-belief');
}

beforeEach(async () => {
  await service.ann.believe('b');
  await service.ann.argue('a', 'SUPPORTS', 'b');
});

test('to others, by every route, it is as if a held statement had never been written', async () => {
  const seen = () =>
    Promise.all(
      [service.anyone, service.ann].flatMap((client) =>
        [EVERYTHING, ...ATTEMPTS].map((query) => client.send(query)),
      ),
    );
  const before = await seen();
  expect(before[0].errors).toBeUndefined();
  await plantSecrets();
  expect(await seen()).toEqual(before);
  await service.moderator.get(
    'mutation { deleteStatement(id: "secret") other: deleteStatement(id: "secret-belief") }',
  );
  expect(await seen()).toEqual(before);
  await service.expectScoresRight();
});

test('its author and moderators see it, scored from its own reasons, and a release makes it count', async () => {
  await plantSecrets();
  await service.moderator.hold('secret-belief', false);
  const queue =
    '{ statements(held: true) { nodes { id holdReason strength bearsOn(first: 1) { edges { effect } } } } }';
  for (const client of [service.bob, service.moderator])
    expect((await client.get(queue)).nodes).toMatchObject([
      { id: 'secret', holdReason: 'A secret reason', strength: 68 },
    ]);
  expect(await service.anyone.get('{ belief(id: "secret-belief") { bearsOn { totalCount } } }')).toEqual({
    bearsOn: { totalCount: 0 },
  });
  expect(await service.anyone.get('{ statements(within: "b") { totalCount } }')).toEqual({ totalCount: 2 });
  const supposing = '{ belief(id: "b") { whatIf(scenario: { remove: ["secret-belief"] }) { strength } } }';
  expect([await service.anyone.refusal(supposing), await service.bob.refusal(supposing)]).toEqual([
    expect.stringMatching(/^NOT_FOUND/),
    undefined,
  ]);
  expect(await service.bob.refusal('mutation { deleteStatement(id: "secret") }')).toMatch(/^FORBIDDEN/);
  const { json, dot } = await service.admin.get(
    '{ belief(id: "b") { json: export(format: JSON) dot: export(format: DOT) } }',
  );
  expect([json.includes('"held":true'), dot.includes('secret')]).toEqual([true, false]);

  await service.moderator.hold('secret', false);
  expect((await service.anyone.get('{ belief(id: "b") { strength } }')).strength).toBeLessThan(50);
  await service.expectScoresRight();
});

test('neither a way down, an obituary nor the refusal of a copy names what is held', async () => {
  await service.admin.import(refutationOf('a'));
  await service.moderator.get(
    'mutation { createArgument(input: { id: "second", text: "No", toId: "b", stance: OPPOSES }) { id } }',
  );
  await service.moderator.link('ally0', 'OPPOSES', 'a');
  await service.moderator.hold('killer');
  expect(JSON.stringify(await service.anyone.send(EVERYTHING)).replaceAll('"ally', '')).not.toContain(
    'killer',
  );
  await service.bob.argue('copy', 'OPPOSES', 'a', { text: 'Argument killer' });
});

test("a held reply does not keep its target's author from deleting that", async () => {
  await service.bob.argue('spam', 'OPPOSES', 'a');
  await service.moderator.hold('spam');
  expect(await service.ann.get('mutation { deleteStatement(id: "a") }')).toBe('a');
});
