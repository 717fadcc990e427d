// Who gets into a space, and when that ends. isolation.test.ts has what one space can see of another.
import { createClient } from 'graphql-ws';
import { jwtVerify } from 'jose';
import { afterAll, beforeAll, beforeEach, describe, expect, onTestFinished, test } from 'vitest';
import WebSocket from 'ws';
import { useCli } from '../support/cli.js';
import { clientOf } from '../support/client.js';
import { range, tree } from '../support/debates.js';
import { mcpAs } from '../support/mcp.js';
import { ISSUE, PASSING } from '../support/receipts.js';
import { address, SECRET, startInstance, useService } from '../support/service.js';
import { socketOf } from '../support/sockets.js';

const service = useService();
const cli = useCli({
  NEO4J_URI: address?.uri,
  NEO4J_PASSWORD: address?.password,
  REASONGRAPH_JWT_SECRET: SECRET,
});

/** Changes are made on `service`, and their effect is looked for on `other`. */
let other, owner;
beforeAll(async () => address && (other = await startInstance(service)));
afterAll(() => other?.stop());
beforeEach(async () => {
  await service.ann.get('mutation { createSpace(id: "team", name: "Team") { id } }');
  owner = service.in('team').as('ann');
  await owner.believe('secret');
});

async function instanceWith(variables) {
  const instance = await startInstance({ clock: service.clock, variables });
  onTestFinished(instance.stop);
  return instance;
}

const READ = '{ belief(id: "secret") { text } }';
const WRITE = 'mutation { createBelief(input: { text: "New" }) { id } }';
const NO_SPACE = 'NOT_FOUND: There is no such space, or it is private and you are not a member.';
const codeOf = async (refusal) => (await refusal)?.split(':')[0];
const setMember = (personId, roles, admin = owner) =>
  admin.refusal(
    `mutation { setSpaceMember(personId: "${personId}", roles: ${JSON.stringify(roles)}) { personId } }`,
  );
const remove = (personId, admin = owner) =>
  admin.refusal(`mutation { removeSpaceMember(personId: "${personId}") }`);
const inviting = (fields) => `mutation { createSpaceInvitation(${fields}) { id code } }`;
const invite = (fields = 'roles: ["contributor"]', admin = owner) => admin.get(inviting(fields));
const accepting = ({ code }) =>
  `mutation { acceptInvitation(code: "${code}", name: "Guest") { spaceId personId token } }`;
const holding = (token, instance = other, space = 'team') => clientOf(instance.in(space).url, token);
const post = (url, query, headers) =>
  fetch(`${url}/graphql`, {
    method: 'POST',
    headers: { 'content-type': 'application/json', ...headers },
    body: JSON.stringify({ query }),
  });

describe('choosing a space', () => {
  test('a private space is exactly like one that is not there, or that cannot be', async () => {
    const outsider = {
      authorization: `Bearer ${await service.tokens.sign({ id: 'bob', roles: ['moderator'] }, 60_000)}`,
    };
    for (const headers of [{}, outsider]) {
      const responses = await Promise.all([
        ...['team', 'nothing', 'Not%20an%20id%', 'x'.repeat(64)].map((id) =>
          post(other.in(id).url, READ, headers),
        ),
        post(other.url, READ, { ...headers, 'reasongraph-space': 'team' }),
      ]);
      const seen = await Promise.all(responses.map(async (each) => `${each.status} ${await each.text()}`));
      expect([...new Set(seen)]).toEqual([expect.stringMatching(/^404 .*"NOT_FOUND"/)]);
    }
    await expect(socketOf(other.in('team').url).start(READ)()).rejects.toMatchObject([
      { extensions: { code: 'NOT_FOUND' } },
    ]);
  });

  test("the path, the header and a socket's parameter all name it, and the path comes first", async () => {
    await owner.get('mutation { updateSpace(private: false, name: "Open") { id } }');
    const query = '{ currentSpace { id name } }';
    const named = async (url, space) =>
      (await (await post(url, query, { 'reasongraph-space': space })).json()).data.currentSpace.id;
    expect([
      await named(other.url, 'team'),
      await named(other.in('default').url, 'team'),
      await named(other.url, ''),
    ]).toEqual(['team', 'default', 'default']);
    const socket = createClient({
      url: `${other.url.replace('http', 'ws')}/graphql`,
      webSocketImpl: WebSocket,
      connectionParams: { space: 'team' },
    });
    onTestFinished(() => socket.dispose());
    expect((await socket.iterate({ query }).next()).value.data).toEqual({
      currentSpace: { id: 'team', name: 'Open' },
    });
    expect(await codeOf(other.in('team').as('bob', 'contributor').refusal(WRITE))).toBe('FORBIDDEN');
    expect(
      await codeOf(other.in('team').as('bob').refusal('{ currentSpace { members { totalCount } } }')),
    ).toBe('FORBIDDEN');
  });

  test.each([
    ['createSpace(id: "Team", name: "x") { id }', 'BAD_USER_INPUT: id must be 1 to 63 of a-z, 0-9 and -.'],
    ['createSpace(id: "team", name: "x") { id }', 'CONFLICT: The id "team" is taken. Choose another.'],
    ['createSpace(id: "default", name: "x") { id }', 'CONFLICT: The id "default" is taken. Choose another.'],
    ['updateSpace(private: true) { id }', 'BAD_USER_INPUT: private cannot be true of the default space.'],
    ['deleteSpace(id: "default")', 'BAD_USER_INPUT: id must not be the default space'],
    [
      'deleteSpace(id: "team")',
      'BAD_USER_INPUT: id must be "default", the space that this request was sent to.',
    ],
    [
      'setSpaceMember(personId: "x", roles: ["boss"]) { personId }',
      'BAD_USER_INPUT: roles[0] must be one of contributor,',
    ],
    [
      'createSpaceInvitation(roles: [], days: 0) { id }',
      'BAD_USER_INPUT: days must be a number from 1 to 365',
    ],
    ['createSpaceInvitation(roles: [], uses: 2, personId: "x") { id }', 'BAD_USER_INPUT: uses must be 1'],
  ])('%s is refused with its cause', async (field, message) => {
    expect(await service.admin.refusal(`mutation { ${field} }`)).toContain(message);
  });
});

describe('members', () => {
  test("have their membership's roles, and of their token's only admin, except in the default space", async () => {
    await setMember('bob', ['verifier']);
    await setMember('bob', ['moderator'], service.admin);
    const rolesIn = (space, ...person) =>
      other
        .in(space)
        .as(...person)
        .get('{ currentRoles }');
    expect([
      await rolesIn('team', 'bob', 'contributor'),
      await rolesIn('default', 'bob', 'contributor'),
      await rolesIn('team', 'root', 'admin', 'issuer'),
    ]).toEqual([['verifier'], ['contributor', 'moderator'], ['admin']]);
    expect(
      await other
        .as('ann')
        .get(
          '{ mySpaces { id name private myRoles invitations { id } members { nodes { personId roles } } } }',
        ),
    ).toEqual([
      {
        id: 'team',
        name: 'Team',
        private: true,
        myRoles: ['admin'],
        invitations: [],
        members: {
          nodes: [
            { personId: 'ann', roles: ['admin'] },
            { personId: 'bob', roles: ['verifier'] },
          ],
        },
      },
    ]);
  });

  test('lose a role or their place at once on every instance, cached answers included', async () => {
    await setMember('bob', ['moderator']);
    await owner.believe('held').then(() => owner.hold('held'));
    const bob = other.in('team').as('bob');
    const held = '{ belief(id: "held") { id } }';
    // Until the answers come from the response cache.
    for (const query of range(4).flatMap(() => [held, READ])) expect(await bob.get(query)).not.toBeNull();
    await setMember('bob', []);
    expect([await bob.get(held), await bob.refusal(READ), await codeOf(bob.refusal(WRITE))]).toEqual([
      null,
      undefined,
      'FORBIDDEN',
    ]);
    await remove('bob');
    expect(await bob.refusal(READ)).toBe(NO_SPACE);
  });

  test.each([
    ['removed', () => remove('bob')],
    ['erased', () => owner.get('mutation { erasePerson(id: "bob") }')],
    ['in a space that is deleted', () => owner.get('mutation { deleteSpace(id: "team") }')],
  ])('lose their subscriptions when %s, with nothing else to wake them', async (_, revoke) => {
    await setMember('bob', []);
    const next = socketOf(other.in('team').url, other.tokens.sign({ id: 'bob', roles: [] }, 60_000)).start(
      'subscription { beliefChanged(id: "secret") { id } }',
    );
    const last = next();
    await expect.poll(async () => (await other.graph.runtimes.find('team')).feed.isWatched).toBe(true);
    await revoke();
    expect([await last, await next()]).toMatchObject([
      { errors: [{ extensions: { code: 'NOT_FOUND' } }] },
      undefined,
    ]);
  });

  test('a subscriber who is no longer a moderator no longer sees what is held, and one to a space that turns private is out', async () => {
    await owner.get('mutation { updateSpace(private: false) { id } }');
    await setMember('bob', ['moderator']);
    await owner.hold('secret');
    const next = socketOf(other.in('team').url, other.tokens.sign({ id: 'bob', roles: [] }, 60_000)).start(
      'subscription { beliefChanged(id: "secret") { belief { id } } }',
    );
    const first = next();
    other.queries.length = 0;
    await expect.poll(() => other.queries).toContain('revisions/currentRevisions');
    await remove('bob');
    expect(await first).toEqual({ data: { beliefChanged: { belief: null } } });
    await owner.get('mutation { updateSpace(private: true) { id } }');
    expect(await next()).toMatchObject({ errors: [{ extensions: { code: 'NOT_FOUND' } }] });
  });

  test('a space keeps one admin, and one who steps down takes their invitations along', async () => {
    const invitation = await invite('roles: ["admin"]');
    const refusals = [
      await remove('ann'),
      await setMember('ann', []),
      await owner.refusal('mutation { erasePerson(id: "ann") }'),
    ];
    expect(new Set(refusals)).toEqual(
      new Set(['CONFLICT: A space must keep one admin. Make someone else an admin first.']),
    );
    await setMember('bob', ['admin']);
    const bob = other.in('team').as('bob');
    const outcomes = await Promise.all([remove('bob'), remove('ann', bob)]);
    expect(outcomes.filter((refusal) => refusal === undefined)).toHaveLength(1);
    const operator = other.in('team').as('root', 'admin');
    await setMember('cy', ['admin'], operator);
    await remove('ann', operator);
    expect(await codeOf(other.anyone.refusal(accepting(invitation)))).toBe('NOT_FOUND');
  });

  test('only the operator grants issuer and agent, and a receipt names its space', async () => {
    const input = { sessionId: 's', prompt: 'p', response: 'r', scores: PASSING };
    const refusals = [
      owner.refusal(ISSUE, { input }),
      setMember('bot', ['issuer']),
      setMember('bot', ['agent']),
      owner.refusal(inviting('roles: ["issuer"]')),
    ];
    expect(await Promise.all(refusals.map(codeOf))).toEqual(range(4).map(() => 'FORBIDDEN'));
    const early = await invite('roles: [], personId: "bot"');
    await setMember('bot', ['issuer'], other.in('team').as('root', 'admin'));
    expect([
      await codeOf(other.anyone.refusal(accepting(early))),
      await codeOf(owner.refusal(inviting('roles: [], personId: "bot"'))),
    ]).toEqual(['NOT_FOUND', 'FORBIDDEN']);
    expect(await setMember('bot', ['issuer', 'contributor'])).toBeUndefined();
    expect((await other.in('team').as('bot').get(ISSUE, { input })).document.metadata.space).toBe('team');
    expect((await other.issuer.get(ISSUE, { input })).document.metadata).not.toHaveProperty('space');
  });
});

describe('invitations', () => {
  test('add roles to those that a caller with a token had, and are stored only as a hash', async () => {
    await setMember('bob', ['verifier']);
    const invitation = await invite();
    expect(JSON.stringify(await service.snapshot())).not.toContain(invitation.code);
    expect(await owner.get('{ currentSpace { invitations { id code usesLeft } } }')).toEqual({
      invitations: [{ id: invitation.id, code: null, usesLeft: 1 }],
    });
    expect(await other.bob.get(accepting(invitation))).toEqual({
      spaceId: 'team',
      personId: 'bob',
      token: null,
    });
    expect(await other.in('team').as('bob').get('{ currentRoles }')).toEqual(['verifier', 'contributor']);
  });

  test('that are wrong, used up, revoked or expired get one and the same answer', async () => {
    const [twice, revoked, brief] = [
      await invite('roles: [], uses: 2'),
      await invite(),
      await invite('roles: [], days: 1'),
    ];
    const outcomes = await Promise.all(
      range(6).map((n) => (n % 2 ? service : other).anyone.refusal(accepting(twice))),
    );
    expect(outcomes.filter((refusal) => refusal === undefined)).toHaveLength(2);
    await owner.get(`mutation { revokeSpaceInvitation(id: "${revoked.id}") }`);
    service.passDays(1);
    const refusals = await Promise.all(
      [{ code: 'wrong' }, twice, revoked, brief].map((each) => other.anyone.refusal(accepting(each))),
    );
    expect([...new Set(refusals)]).toEqual([expect.stringMatching(/^NOT_FOUND: This invitation is wrong/)]);
  });

  test('give a caller with no token one that counts in that space alone, even where tokens are required', async () => {
    const strict = await instanceWith({
      REASONGRAPH_REQUIRE_TOKEN: 'true',
      REASONGRAPH_JWT_DEFAULT_ROLE: 'contributor',
    });
    const invitation = await invite('roles: []');
    const smuggling = accepting(invitation).replace(/}$/, 'createSpace(id: "x", name: "x") { id } }');
    expect((await post(strict.url, smuggling)).status).toBe(401);
    const { token, personId } = await strict.anyone.get(accepting(invitation));
    const guest = holding(token, strict);
    expect(await guest.send('{ currentRoles currentPerson { id name } }')).toEqual({
      data: { currentRoles: [], currentPerson: { id: personId, name: 'Guest' } },
    });
    const elsewhere = [
      holding(token, strict, 'default').refusal(READ),
      guest.refusal('{ mySpaces { id } }'),
      guest.refusal('mutation { createSpace(id: "x", name: "x") { id } }'),
    ];
    expect(await Promise.all(elsewhere.map(codeOf))).toEqual(range(3).map(() => 'UNAUTHENTICATED'));
    expect(await holding(token, other, 'default').get('{ currentPerson { id } }')).toBeNull();
    await expect(
      jwtVerify(token, new TextEncoder().encode(SECRET), { currentDate: service.clock() }),
    ).rejects.toThrow('signature');

    expect(await clientOf(strict.url, token).get(accepting(await invite()))).toEqual({
      spaceId: 'team',
      personId,
      token: null,
    });
    expect(await guest.refusal(WRITE)).toBeUndefined();
  });

  test('a confined token ends with its membership, even if the person or the space comes again', async () => {
    const join = async () =>
      holding((await other.anyone.get(accepting(await invite('roles: [], personId: "pupil"')))).token);
    const first = await join();
    await remove('pupil');
    const second = await join();
    expect([await first.refusal(READ), await second.refusal(READ)]).toEqual([NO_SPACE, undefined]);
    await owner.get('mutation { deleteSpace(id: "team") }');
    await service.ann.get('mutation { createSpace(id: "team", name: "Again") { id } }');
    const third = await join();
    expect([await second.refusal(READ), await third.get(READ)]).toEqual([NO_SPACE, null]);
  });

  test('sign in as a person only until they use a token of their own', async () => {
    const [first, second] = [
      await invite('roles: ["contributor"], personId: "cy"'),
      await invite('roles: [], personId: "cy"'),
    ];
    const { personId, token } = await other.bob.get(accepting(first));
    expect([personId, await holding(token).refusal(WRITE)]).toEqual(['cy', undefined]);
    await service.in('team').as('cy').get(READ);
    expect(await holding(token).refusal(READ)).toBe(NO_SPACE);
    expect(await codeOf(other.anyone.refusal(accepting(second)))).toBe('NOT_FOUND');
    for (const id of ['cy', 'ann'])
      expect(await codeOf(owner.refusal(inviting(`roles: [], personId: "${id}"`)))).toBe('CONFLICT');
  });

  test('under single sign-on a caller with no token is refused, and uses nothing up', async () => {
    const invitation = await invite();
    const provided = await instanceWith({
      REASONGRAPH_JWT_SECRET: '',
      REASONGRAPH_JWKS_URL: `${service.url}/keys`,
      REASONGRAPH_JWT_ISSUER: 'issuer',
      REASONGRAPH_JWT_AUDIENCE: 'audience',
    });
    expect(await codeOf(provided.anyone.refusal(accepting(invitation)))).toBe('UNAUTHENTICATED');
    expect(await other.bob.refusal(accepting(invitation))).toBeUndefined();
  });
});

describe('signing in as a person', () => {
  const signIn = async (client = other.anyone) =>
    (await client.get(accepting(await invite('roles: [], personId: "pupil"')))).token;

  test('ends their earlier token, and gives a new one to whoever sends the old', async () => {
    const first = await signIn();
    const second = await signIn(clientOf(other.url, first));
    expect([await holding(first).refusal(READ), await holding(second).refusal(READ)]).toEqual([
      NO_SPACE,
      undefined,
    ]);
  });

  test("gives a space's admin no way to a role that the operator grants later", async () => {
    const kept = await signIn();
    const operator = service.in('team').as('admin', 'admin');
    await setMember('pupil', ['issuer'], operator);
    expect(await holding(kept).refusal(READ)).toBe(NO_SPACE);
    const { token } = await other.anyone.get(
      accepting(await invite('roles: [], personId: "pupil"', operator)),
    );
    await setMember('pupil', ['issuer', 'agent'], operator);
    expect(await holding(token).get('{ currentRoles }')).toEqual(['issuer', 'agent']);
  });
});

test('someone who only reads a public space stores nothing in it', async () => {
  await owner.get(
    'mutation { updateSpace(private: false) { id } createConcept(input: { id: "c", name: "C" }) { id } }',
  );
  for (const field of [
    'assessSelf(conceptId: "c", confidence: 1) { level }',
    'shareExpertise(share: true) { id }',
  ])
    expect(await service.in('team').as('bob').refusal(`mutation { ${field} }`)).toMatch(
      /^FORBIDDEN: .* is for the members/,
    );
});

describe('keeping house', () => {
  const nodesOfTeam = async () =>
    (await service.cypher('MATCH (n) WHERE n.space = "team" OR n:Space AND n.id = "team" RETURN n.name'))
      .length;

  test('a deletion that was cut short hides the space, and is finished at the next start', async () => {
    await owner.import(tree(6_000, 10));
    await service.cypher('MATCH (space:Space {id: "team"}) SET space.deleting = true');
    expect([await owner.refusal(READ), await service.ann.get('{ mySpaces { id } }')]).toEqual([NO_SPACE, []]);
    await Promise.all(range(2).map(() => instanceWith()));
    expect(await nodesOfTeam()).toBe(0);
  });

  test('an idle space is dropped from memory, and still ages', async () => {
    await owner.argue('old', 'SUPPORTS', 'secret', { evidence: [{ title: 'A study' }] });
    const { runtimes } = other.graph;
    // It is cached once the last commit is known to be fully visible.
    await expect
      .poll(() =>
        other
          .in('team')
          .as('ann')
          .get(READ)
          .then(() => runtimes.cacheBudget.bytes),
      )
      .toBeGreaterThan(0);
    service.passDays(1);
    await other.graph.keepHouse();
    expect([runtimes.size <= 1, runtimes.cacheBudget.bytes]).toEqual([true, 0]);
    service.passDays(10_000);
    await other.graph.keepHouse();
    await expect
      .poll(() => service.cypher('MATCH (a:Argument {id: "old"}) RETURN a.lifecycle AS now'))
      .toEqual([{ now: 'OUTDATED' }]);
  });

  test('subscribers in many spaces share one poll', async () => {
    for (const n of range(3)) {
      await service.ann.get(`mutation { createSpace(id: "s${n}", name: "x", private: false) { id } }`);
      await service.in(`s${n}`).as('ann').believe('b');
      socketOf(other.in(`s${n}`).url)
        .start('subscription { beliefChanged(id: "b") { id } }')()
        .catch(() => undefined);
      await expect.poll(async () => (await other.graph.runtimes.find(`s${n}`)).feed.isWatched).toBe(true);
    }
    await expect
      .poll(() => other.queries.slice(-5))
      .toEqual(range(5).map(() => 'revisions/currentRevisions'));
  });

  test('the command line makes a space, fills it, invites to it, and repairs it with all others', async () => {
    cli.write('tea.argdown', '[Tea]: Tea is best.\n  + It is warm.\n');
    expect(await cli.run('space create year-9 --name Nine --admin ann')).toMatchObject({ code: 0 });
    expect(await cli.run('import tea.argdown --space year-9')).toMatchObject({ code: 0 });
    expect((await cli.run('space list')).stdout).toBe(
      'default  public   Default\nteam     private  Team\nyear-9   private  Nine\n',
    );
    expect([
      (await cli.run('export --space year-9')).stdout.includes('Tea is best'),
      (await cli.run('export')).stdout.includes('Tea'),
    ]).toEqual([true, false]);
    expect(await cli.run('export --space year-8')).toMatchObject({
      code: 1,
      stderr: expect.stringContaining('There is no space "year-8"'),
    });

    const link = new URL(
      (await cli.run('space invite year-9 --role contributor --url https://debate.example.org/')).stdout,
    );
    expect(link.origin + link.pathname).toBe('https://debate.example.org/spaces/year-9/');
    const { token } = await other.anyone.get(accepting({ code: link.hash.split('=')[1] }));

    await service.cypher(
      'MATCH (b:Belief {space: "year-9"}) CREATE (:Statement:Argument {id: "x", text: "Handmade"})-[:OPPOSES]->(b)',
    );
    expect(await cli.run('verify')).toMatchObject({
      code: 1,
      stdout: expect.stringContaining('1 node with no space'),
    });
    expect((await cli.run('verify --repair')).stdout).toContain('In the space year-9, statement "x"');
    expect(
      await holding(token, other, 'year-9').get(
        '{ searchStatements(text: "handmade") { statement { id } } }',
      ),
    ).toEqual([{ statement: { id: 'x' } }]);
  });
});

test('MCP serves each space apart, and a private one only to its members', async () => {
  await service.bob.get('mutation { createSpace(id: "agents", name: "Agents") { id } }');
  const space = service.in('agents');
  await space.as('bob').believe('same', { text: 'Our secret plan' });
  await service.bob.believe('same', { text: 'A public plan' });
  const listing = (url) =>
    fetch(`${url}/mcp`, { method: 'POST', headers: { 'content-type': 'application/json' }, body: '{}' }).then(
      async (answer) => [answer.status, await answer.text()],
    );
  expect(await listing(space.url)).toEqual(await listing(service.in('nowhere').url));
  await expect(mcpAs(service, space, 'bot', 'agent')).rejects.toThrow('no such space');

  await space
    .as('admin', 'admin')
    .get('mutation { setSpaceMember(personId: "bot", roles: ["agent"]) { roles } }');
  const [inside, outside] = [await mcpAs(service, space, 'bot'), await mcpAs(service, service, 'bot')];
  const found = async ({ call }) =>
    (await call('search_statements', { query: 'plan' })).hits.map(({ text }) => text);
  expect([await found(inside), await found(outside)]).toEqual([['Our secret plan'], ['A public plan']]);
  const reason = { toId: 'same', stance: 'SUPPORTS', text: 'Yes' };
  expect((await inside.call('add_argument', reason)).status).toBe('proposed');
  expect(await outside.refusal('add_argument', reason)).toMatch(/^FORBIDDEN/);

  await space.as('bob').get('mutation { removeSpaceMember(personId: "bot") }');
  await expect(inside.send('read_debate', { id: 'same' })).rejects.toThrow('no such space');
});
