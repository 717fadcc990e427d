import { beforeEach, expect, test } from 'vitest';
import { linkStatements } from '../../src/debate/commands/links.js';
import { voteOnArgument } from '../../src/debate/commands/opinions.js';
import { range } from '../support/debates.js';
import { useService } from '../support/service.js';

const service = useService();
let before;

beforeEach(async () => {
  await service.ann.believe('b');
  await service.ann.argue('a', 'SUPPORTS', 'b', { evidence: [{ id: 'e', title: 'A study' }] });
  before = await service.snapshot();
});

test.each([
  [{ text: ' \n' }, 'BAD_USER_INPUT: input.text must not be blank.'],
  [
    { text: 'half \ud83d' },
    'BAD_USER_INPUT: input.text must be well-formed Unicode, but has half of a surrogate pair.',
  ],
  [{ coherence: 100.5 }, 'BAD_USER_INPUT: input.coherence must be a number from 0 to 100, but is 100.5.'],
  [
    { conditions: [{ text: 'If', validity: -1 }] },
    'BAD_USER_INPUT: input.conditions[0].validity must be a number from 0 to 100, but is -1.',
  ],
  [
    { stakeholderImpacts: [{ stakeholder: 'We', magnitude: 11 }] },
    'BAD_USER_INPUT: input.stakeholderImpacts[0].magnitude must be a number from -10 to 10, but is 11.',
  ],
  [
    { evidence: [{ title: 'x', url: 'javascript:alert(1)' }] },
    'BAD_USER_INPUT: input.evidence[0].url must be an address that begins with https: or http: or ftp: or doi: or urn:.',
  ],
  [
    { evidence: [{ title: 'x', publishedAt: '2026-06-01T00:00:01Z' }] },
    'BAD_USER_INPUT: input.evidence[0].publishedAt must not be in the future, but is 2026-06-01T00:00:01.000Z.',
  ],
  [
    { createdAt: '2030-01-01T00:00:00Z' },
    'BAD_USER_INPUT: input.createdAt must not be in the future, but is 2030-01-01T00:00:00.000Z.',
  ],
  [{ id: 'x', toId: 'x' }, 'BAD_USER_INPUT: input.toId must differ from input.id: nothing bears on itself.'],
  [{ toId: 'gone' }, 'NOT_FOUND: There is no statement with the id "gone".'],
  [{ id: 'é'.repeat(129) }, 'LIMIT_EXCEEDED: input.id is over the limit idBytes, which is 256.'],
  [
    { text: 'x'.repeat(50_001) },
    'LIMIT_EXCEEDED: input.text is over the limit textCharacters, which is 50,000.',
  ],
  [
    { fallacies: range(1_001).map(String) },
    'LIMIT_EXCEEDED: input.fallacies is over the limit listItems, which is 1,000.',
  ],
  [{ stance: 'MAYBE' }, expect.stringMatching(/^BAD_USER_INPUT: .*input\.stance/)],
  [
    { createdAt: 'yesterday' },
    'BAD_USER_INPUT: input.createdAt must be a date such as 2024-05-31 or 2024-05-31T09:00:00Z, but is "yesterday".',
  ],
])('argument %# is refused, and nothing is stored', async (fields, refusal) => {
  const input = { text: 'New', toId: 'b', stance: 'OPPOSES', ...fields };
  expect(
    await service.admin.refusal(
      'mutation ($input: ArgumentInput!) { createArgument(input: $input) { id } }',
      { input },
    ),
  ).toEqual(refusal);
  expect(await service.snapshot()).toEqual(before);
});

test.each([
  [
    'mutation { updateStatement(id: "b", input: { coherence: 5 }) { id } }',
    'BAD_USER_INPUT: input.coherence is allowed only on an argument.',
  ],
  [
    'mutation { updateStatement(id: "a", input: { prior: 5 }) { id } }',
    'BAD_USER_INPUT: input.prior is allowed only on a belief.',
  ],
  [
    'mutation { updateStatement(id: "a", input: { text: null }) { id } }',
    'BAD_USER_INPUT: input.text must be text, but is null.',
  ],
  [
    'mutation { linkStatements(fromId: "a", toId: "a", stance: SUPPORTS) { id } }',
    'BAD_USER_INPUT: toId must differ from fromId: nothing bears on itself.',
  ],
  [
    'mutation { unlinkStatements(fromId: "b", toId: "a") { id } }',
    'NOT_FOUND: There is no link from "b" to "a".',
  ],
  [
    'mutation { voteOnArgument(id: "b", direction: UP) { id } }',
    'BAD_USER_INPUT: id must name an argument, but names a belief.',
  ],
  [
    'mutation { rateArgument(id: "a", linkage: 101) { id } }',
    'BAD_USER_INPUT: linkage must be a number from 0 to 100, but is 101.',
  ],
  [
    'mutation { reviewEvidence(id: "e", quality: -1) { id } }',
    'BAD_USER_INPUT: quality must be a number from 0 to 100, but is -1.',
  ],
  ['mutation { removeEvidence(id: "a") { id } }', 'NOT_FOUND: There is no evidence with the id "a".'],
  ['mutation { recalculateBelief(id: "a") { id } }', 'NOT_FOUND: There is no belief with the id "a".'],
  ['subscription { __typename }', expect.stringMatching(/^(BAD_USER_INPUT|GRAPHQL_VALIDATION_FAILED)/)],
  ['{ beliefs(first: -1) { totalCount } }', 'BAD_USER_INPUT: first must be from 0 to 200, but is -1.'],
  [
    '{ beliefs(first: 201) { totalCount } }',
    'LIMIT_EXCEEDED: first (201) is over the limit pageSize, which is 200.',
  ],
  [
    '{ beliefs(after: "20") { totalCount } }',
    'BAD_USER_INPUT: after must be a cursor from the same list in the same order.',
  ],
  [
    '{ belief(id: "b") { map(depth: -1) { truncated } } }',
    'BAD_USER_INPUT: depth must be 0 or more, but is -1.',
  ],
  [
    '{ belief(id: "b") { map(first: 10001) { truncated } } }',
    'LIMIT_EXCEEDED: first (10001) is over the limit mapSize, which is 10,000.',
  ],
])('%s is refused', async (operation, refusal) => {
  expect(await service.admin.refusal(operation)).toEqual(refusal);
  expect(await service.snapshot()).toEqual(before);
});

test('a text is measured in characters, not in halves of them', async () => {
  expect(await service.ann.believe('long', { text: '🙂'.repeat(50_000) })).toEqual({ id: 'long' });
});

test('only a caller who may import can send a large request', async () => {
  const content = `[A]: A claim.\n\n/* ${'x'.repeat(2_000_000)} */`;
  const importing = 'mutation ($content: String!) { importDocument(content: $content) { created } }';
  expect(await service.ann.refusal(importing, { content })).toBe(
    'LIMIT_EXCEEDED: The request is over the limit requestBytes, which is 1,048,576.',
  );
  expect(await service.admin.get(importing, { content })).toEqual({ created: 1 });
  expect(await service.admin.refusal(importing, { content: content.repeat(11) })).toMatch(
    /^LIMIT_EXCEEDED: content .* importBytes/,
  );
});

test.each([
  ['is not JSON', '{'],
  [
    'nests thousands deep',
    `{"query": "query ($id: ID!) { belief(id: $id) { id } }", "variables": {"id": ${'['.repeat(9_000)}${']'.repeat(9_000)}}}`,
  ],
])('a body that %s gets a GraphQL error', async (_, body) => {
  const response = await fetch(`${service.url}/graphql`, {
    method: 'POST',
    headers: { 'content-type': 'application/json' },
    body,
  });
  expect([response.status, (await response.json()).errors[0].extensions]).toEqual([
    400,
    { code: 'BAD_USER_INPUT' },
  ]);
});

test('a fault of our own is logged and masked', async () => {
  await service.editByHand('MATCH (a:Argument) REMOVE a.freshSince');
  expect(await service.anyone.refusal('{ argument(id: "a") { health { overall } } }')).toBe(
    'INTERNAL_SERVER_ERROR: Something went wrong on the server.',
  );
  expect(service.logs).toMatchObject([{ err: { type: 'TypeError' } }]);
});

test.each([
  [
    (context) => linkStatements(context, { fromId: 'a', toId: 'b', stance: 'SUPPORT' }),
    'stance must be one of',
  ],
  [(context) => voteOnArgument(context, { id: 'a', direction: 'up' }), 'direction must be one of'],
])(
  "a command checks an enum itself, for callers that GraphQL's checks do not reach: %#",
  (command, cause) => {
    expect(() => command(service.operator())).toThrow(cause);
  },
);
