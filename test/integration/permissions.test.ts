import { SignJWT, UnsecuredJWT } from 'jose';
import { beforeEach, describe, expect, test } from 'vitest';
import { clientOf } from '../support/client.js';
import { SECRET, useService } from '../support/service.js';

const service = useService();
const codeOf = async (client, mutation) => (await client.refusal(`mutation { ${mutation} }`))?.split(':')[0];

beforeEach(async () => {
  await service.ann.believe('b');
  await service.ann.believe('other');
  await service.ann.argue('a', 'SUPPORTS', 'b', { evidence: [{ id: 'e', title: 'A study' }] });
  await service.ann.link('a', 'OPPOSES', 'other');
});

const CHANGES = [
  'updateStatement(id: "a", input: { text: "New" }) { id }',
  'linkStatements(fromId: "a", toId: "b", stance: OPPOSES) { id }',
  'unlinkStatements(fromId: "a", toId: "other") { id }',
  'deleteStatement(id: "a")',
];

test("only a moderator changes another person's work, and only an admin backdates or exports", async () => {
  const backdated =
    'createArgument(input: { text: "New", toId: "b", stance: OPPOSES, createdAt: "2020-01-01" }) { id }';
  const before = await service.snapshot();
  for (const mutation of ['removeEvidence(id: "e") { id }', ...CHANGES])
    expect(await codeOf(service.bob, mutation)).toBe('FORBIDDEN');
  expect(await codeOf(service.moderator, backdated)).toBe('FORBIDDEN');
  expect(await service.moderator.refusal('{ belief(id: "b") { export(format: JSON) } }')).toMatch(
    /^FORBIDDEN/,
  );
  expect(await service.snapshot()).toEqual(before);
  for (const mutation of ['removeEvidence(id: "e") { id }', ...CHANGES])
    expect(await codeOf(service.moderator, mutation)).toBeUndefined();
  expect(await codeOf(service.admin, backdated)).toBeUndefined();
});

describe('an author', () => {
  const canEdit = async (client) =>
    (await client.get('{ statement(id: "a") { viewerCanEdit } }')).viewerCanEdit;

  test('may change their own work', async () => {
    await service.ann.argue('own-reply', 'SUPPORTS', 'a');
    expect(
      await Promise.all([service.ann, service.moderator, service.bob, service.anyone].map(canEdit)),
    ).toEqual([true, true, false, false]);
    for (const change of ['removeEvidence(id: "e") { id }', ...CHANGES])
      expect(await codeOf(service.ann, change)).toBeUndefined();
  });

  test.each([
    'createArgument(input: { text: "No", toId: "a", stance: OPPOSES }) { id }',
    'voteOnArgument(id: "a", direction: UP) { id }',
    'rateArgument(id: "a", linkage: 3) { id }',
    'createBelief(input: { id: "new", text: "New" }) { id } linkStatements(fromId: "a", toId: "new", stance: SUPPORTS) { id }',
    'reviewEvidence(id: "e", review: DISPUTED) { id }',
    'addEvidence(argumentId: "a", input: { title: "More" }) { id }',
    'updateStatement(id: "a", input: { fallacies: ["straw man"] }) { id }',
  ])("may no longer after another person's %s", async (mutation) => {
    await service.moderator.get(`mutation { ${mutation} }`);
    expect(await canEdit(service.ann)).toBe(false);
    for (const change of CHANGES) expect(await codeOf(service.ann, change)).toBe('FORBIDDEN');
  });

  test("cannot delete another person's reply by way of what is above it", async () => {
    await service.ann.argue('middle', 'SUPPORTS', 'b');
    await service.bob.argue('reply', 'OPPOSES', 'middle');
    expect(await codeOf(service.ann, 'deleteStatement(id: "b")')).toBe('FORBIDDEN');
  });

  test("of a link to someone else's reason may take it back", async () => {
    await service.moderator.vote('a', 'UP');
    await service.bob.believe('mine');
    await service.bob.link('a', 'SUPPORTS', 'mine');
    expect(await codeOf(service.bob, 'unlinkStatements(fromId: "a", toId: "mine") { id }')).toBeUndefined();
  });

  test('cannot remove evidence that another person has reviewed', async () => {
    await service.bob.get('mutation { reviewEvidence(id: "e", review: DISPUTED) { id } }');
    expect(await codeOf(service.ann, 'removeEvidence(id: "e") { id }')).toBe('FORBIDDEN');
  });

  test.each([
    'voteOnArgument(id: "a", direction: UP)',
    'rateArgument(id: "a", coherence: 100)',
    'reviewEvidence(id: "e", review: VERIFIED)',
  ])('cannot %s on their own work', async (mutation) =>
    expect(await codeOf(service.ann, `${mutation} { id }`)).toBe('FORBIDDEN'),
  );
});

describe('a token', () => {
  const exp = 4_000_000_000;
  const signed = (claims, secret = SECRET, alg = 'HS256') =>
    new SignJWT(claims).setProtectedHeader({ alg }).sign(new TextEncoder().encode(secret));

  test('names its person, whose latest name is kept', async () => {
    const client = clientOf(
      service.url,
      signed({ sub: 'auth0|x@y:1', name: 'Cy', roles: ['contributor', 'unknown'], exp }),
    );
    expect(await client.get('{ currentPerson { id name } }')).toEqual({ id: 'auth0|x@y:1', name: 'Cy' });
    await client.believe('mine');
    expect(await service.anyone.get('{ belief(id: "mine") { author { name } } }')).toEqual({
      author: { name: 'Cy' },
    });
    expect(await service.anyone.get('{ person(id: "ann") { name } }')).toEqual({ name: null });
  });

  test.each([
    ['it has expired', () => signed({ sub: 'x', exp: 1 })],
    ['its claim "exp" is missing or not valid', () => signed({ sub: 'x' })],
    ['its claim "sub" is missing or not valid', () => signed({ exp })],
    ['its claim "sub" is missing or not valid', () => signed({ sub: '', exp })],
    ["it is not signed with this service's secret", () => signed({ sub: 'x', exp }, 'another secret')],
    ['it is not a JWT signed with HS256', () => signed({ sub: 'x', exp }, SECRET, 'HS512')],
    ['it is not a JWT signed with HS256', () => new UnsecuredJWT({ sub: 'x', exp }).encode()],
    ['it is not a JWT signed with HS256', () => 'nonsense'],
  ])('is refused, even for reading, when %s', async (cause, token) => {
    expect(await clientOf(service.url, token()).refusal('{ beliefs { totalCount } }')).toBe(
      `UNAUTHENTICATED: The token was refused: ${cause}.`,
    );
  });
});
