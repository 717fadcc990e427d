import { beforeEach, describe, expect, test } from 'vitest';
import { asFile } from '../support/client.js';
import { argument, belief, premise, range, supports } from '../support/debates.js';
import { useService } from '../support/service.js';

const service = useService();
const NOT_AN_EDITOR = /^FORBIDDEN: Only someone who may edit an argument/;

const linkOf = async (fromId, toId) => {
  const { bearsOn } = await service.admin.get(
    `{ statement(id: "${fromId}") { bearsOn { edges { stance premise unconfirmed node { id } } } } }`,
  );
  const { stance, premise, unconfirmed } = bearsOn.edges.find(({ node }) => node.id === toId);
  return [stance, premise && 'premise', unconfirmed && 'unconfirmed'].filter(Boolean).join(' ');
};
const standingOf = async (id) =>
  (await service.anyone.get(`{ statement(id: "${id}") { standing } }`)).standing;
const linking = (fromId, toId, rest) =>
  `mutation { linkStatements(fromId: "${fromId}", toId: "${toId}", ${rest}) { id } }`;
const arguing = (toId, rest) =>
  `mutation { createArgument(input: { text: "New", toId: "${toId}", ${rest} }) { id } }`;
const mayEdit = async (client, id) =>
  (await client.get(`{ statement(id: "${id}") { viewerCanEdit } }`)).viewerCanEdit;

describe('through the API', () => {
  beforeEach(async () => {
    await service.ann.believe('b');
    await service.ann.argue('a', 'SUPPORTS', 'b');
    await service.ann.argue('p', 'SUPPORTS', 'a', { premise: true });
  });

  test('a premise costs nothing until it is challenged, and then takes its argument down', async () => {
    expect(
      await service.anyone.get('{ belief(id: "b") { map { links { fromId premise unconfirmed } } } }'),
    ).toEqual({
      map: {
        links: [
          { fromId: 'a', premise: false, unconfirmed: false },
          { fromId: 'p', premise: true, unconfirmed: false },
        ],
      },
    });
    expect(await standingOf('a')).toBe(50);
    await service.bob.argue('o', 'OPPOSES', 'p');
    for (const n of range(4)) await service.as(`voter${n}`, 'contributor').vote('o', 'UP');
    expect(await standingOf('p')).toBeLessThan(35);
    expect(await standingOf('a')).toBeCloseTo(await standingOf('p'), 9);
    await service.expectScoresRight();
  });

  test('a premise supports an argument', async () => {
    expect([
      await service.ann.refusal(arguing('a', 'stance: OPPOSES, premise: true')),
      await service.ann.refusal(linking('p', 'b', 'stance: SUPPORTS, premise: true')),
    ]).toEqual([
      'BAD_USER_INPUT: input.premise is allowed only with the stance SUPPORTS.',
      'BAD_USER_INPUT: premise is allowed only on a link to an argument, but this one leads to a belief.',
    ]);
  });

  test('linking again keeps the flag unless it is given, or the link is turned', async () => {
    const seen = [];
    for (const [stance, flag] of [
      ['SUPPORTS', null],
      ['SUPPORTS', false],
      ['SUPPORTS', null],
      ['SUPPORTS', true],
      ['OPPOSES', null],
    ]) {
      await service.ann.link('p', stance, 'a', flag);
      seen.push(await linkOf('p', 'a'));
    }
    expect(seen).toEqual(['SUPPORTS premise', 'SUPPORTS', 'SUPPORTS', 'SUPPORTS premise', 'OPPOSES']);
    const { nodes } = await service.anyone.get('{ debateChanges { nodes { kind before after } } }');
    expect(nodes.filter(({ kind }) => kind === 'LINKED').map(({ after }) => after.premise)).toEqual([
      undefined,
      true,
      undefined,
    ]);
  });

  test("nobody adds a premise to another's argument, but a moderator", async () => {
    await service.bob.believe('own');
    await service.bob.argue('reply', 'SUPPORTS', 'a');
    for (const mutation of [
      arguing('a', 'stance: SUPPORTS, premise: true'),
      linking('own', 'a', 'stance: SUPPORTS, premise: true'),
      linking('reply', 'a', 'stance: SUPPORTS, premise: true'),
    ])
      expect(await service.bob.refusal(mutation)).toMatch(NOT_AN_EDITOR);
    await service.moderator.link('reply', 'SUPPORTS', 'a', true);
    for (const mutation of [
      'mutation { deleteStatement(id: "reply") }',
      linking('reply', 'a', 'stance: OPPOSES'),
    ])
      expect(await service.bob.refusal(mutation)).toMatch(/^FORBIDDEN/);
  });

  test('premises are taken up with their argument, at any depth', async () => {
    await service.ann.argue('deeper', 'SUPPORTS', 'p', { premise: true });
    await service.ann.argue('plain', 'SUPPORTS', 'a');
    await service.ann.link('p', 'SUPPORTS', 'b');
    expect(await mayEdit(service.ann, 'deeper')).toBe(true);
    await service.bob.vote('a', 'UP');
    expect(await Promise.all(['p', 'deeper', 'plain'].map((id) => mayEdit(service.ann, id)))).toEqual([
      false,
      false,
      true,
    ]);
    for (const mutation of [
      arguing('a', 'stance: SUPPORTS, premise: true'),
      arguing('p', 'stance: SUPPORTS, premise: true'),
      linking('plain', 'a', 'stance: SUPPORTS, premise: true'),
      linking('p', 'a', 'stance: SUPPORTS, premise: false'),
      linking('p', 'a', 'stance: OPPOSES'),
      'mutation { unlinkStatements(fromId: "p", toId: "a") { id } }',
      'mutation { updateStatement(id: "deeper", input: { text: "Changed" }) { id } }',
      'mutation { deleteStatement(id: "p") }',
    ])
      expect(await service.ann.refusal(mutation), mutation).toMatch(/^FORBIDDEN/);
    await service.bob.vote('a', null);
    await service.ann.get('mutation { deleteStatement(id: "p") }');
  });

  test("being the premise of another's held argument does not give that argument away", async () => {
    await service.ann.believe('mine');
    await service.bob.argue('secret', 'OPPOSES', 'b');
    await service.bob.link('mine', 'SUPPORTS', 'secret', true);
    expect(await mayEdit(service.ann, 'mine')).toBe(false);
    await service.moderator.hold('secret');
    expect(await mayEdit(service.ann, 'mine')).toBe(true);
  });

  test("a contributor's link is unconfirmed until a moderator makes it again, and turning it keeps its state", async () => {
    await service.bob.believe('other');
    const seen = [];
    for (const [client, stance] of [
      [service.bob, 'SUPPORTS'],
      [service.bob, 'SUPPORTS'],
      [service.bob, 'OPPOSES'],
      [service.moderator, 'OPPOSES'],
      [service.bob, 'SUPPORTS'],
    ]) {
      await client.link('a', stance, 'other');
      seen.push([await linkOf('a', 'other'), Math.round(await standingOf('other'))]);
      if (seen.length === 1)
        for (const n of range(3)) await service.as(`voter${n}`, 'contributor').vote('a', 'UP');
    }
    expect(seen).toEqual([
      ['SUPPORTS unconfirmed', 53],
      ['SUPPORTS unconfirmed', 53],
      ['OPPOSES unconfirmed', 47],
      ['OPPOSES', 28],
      ['SUPPORTS', 72],
    ]);
    await service.moderator.link('p', 'SUPPORTS', 'other');
    expect(await linkOf('p', 'other')).toBe('SUPPORTS');
    await service.expectScoresRight();
  });

  test('merging a premise into a plain, unconfirmed supporter leaves its argument that premise', async () => {
    await service.bob.argue('twin', 'OPPOSES', 'b');
    await service.bob.link('twin', 'SUPPORTS', 'a');
    await service.moderator.get('mutation { mergeStatements(duplicateId: "p", intoId: "twin") { id } }');
    expect(await linkOf('twin', 'a')).toBe('SUPPORTS premise');
    await service.expectScoresRight();
  });

  test('the flags outlast a merge, and an export that is imported elsewhere', async () => {
    await service.ann.argue('twin', 'SUPPORTS', 'b');
    await service.ann.link('p', 'OPPOSES', 'b');
    await service.moderator.get('mutation { mergeStatements(duplicateId: "a", intoId: "twin") { id } }');
    const { json } = await service.admin.get('{ belief(id: "b") { json: export(format: JSON) } }');
    await service.empty();
    await service.admin.import(json);
    expect([await linkOf('p', 'twin'), await linkOf('p', 'b')]).toEqual([
      'SUPPORTS premise',
      'OPPOSES unconfirmed',
    ]);
  });
});

describe('in a file', () => {
  const statements = [belief('b'), argument('a'), argument('p')];

  test('a stored link becomes a premise when its file says so, with a note', async () => {
    await service.admin.import({ statements, links: [supports('a', 'b'), supports('p', 'a')] });
    const file = { statements, links: [supports('a', 'b'), premise('p', 'a')] };
    expect(await service.admin.import(file)).toMatchObject({
      updated: 1,
      notes: ['Stored links that are premises now: 1.'],
    });
    expect(await service.admin.import(file)).toMatchObject({ unchanged: 3, notes: [] });
    expect(await linkOf('p', 'a')).toBe('SUPPORTS premise');
    await service.expectScoresRight();
  });

  test('an argument that its file turns into a belief loses the premises that it was given', async () => {
    await service.admin.import({ statements: statements.slice(0, 2), links: [supports('a', 'b')] });
    await service.moderator.argue('p', 'SUPPORTS', 'a', { premise: true });
    expect(await linkOf('p', 'a')).toBe('SUPPORTS premise');
    await service.admin.import({ statements: [belief('b'), belief('a')], links: [supports('a', 'b')] });
    expect(await linkOf('p', 'a')).toBe('SUPPORTS');
    await service.expectScoresRight();
  });

  test('a premise of a stored belief is refused', async () => {
    await service.ann.believe('b');
    const content = asFile({ statements: [argument('p')], links: [premise('p', 'b')] });
    expect(
      await service.admin.refusal(
        'mutation ($content: String!) { importDocument(content: $content) { created } }',
        { content },
      ),
    ).toMatch(/^BAD_USER_INPUT: .*only on a link to an argument/);
  });
});
