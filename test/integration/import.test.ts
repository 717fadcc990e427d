import { describe, expect, onTestFinished, test } from 'vitest';
import { asFile } from '../support/client.js';
import { argument, belief, opposes, supports, tree } from '../support/debates.js';
import { scoreFile } from '../support/scored-files.js';
import { START, startInstance, useService } from '../support/service.js';

const service = useService();
const counts = ({ created, updated, removed, unchanged }) => [created, updated, removed, unchanged];
const importing = async (...request) => counts(await service.admin.import(...request));
const refusal = (content, documentId = 'file') =>
  service.admin.refusal(
    'mutation ($content: String!, $documentId: ID) { importDocument(content: $content, documentId: $documentId) { created } }',
    { content, documentId },
  );
const idOf = async (text, under = '') =>
  (
    await service.cypher(
      'MATCH (s:Statement {text: $text})-[:SUPPORTS|OPPOSES*0..1]->(to) WHERE to.text STARTS WITH $under RETURN s.id AS id',
      { text, under },
    )
  )[0]?.id;
const votedOn = async () =>
  (
    await service.cypher(
      'MATCH ()-[:VOTED]->(s)-->(to) RETURN s.text + " > " + to.text AS line ORDER BY line',
    )
  ).map(({ line }) => line);

const TEA = `[Tea]: Tea is best.
  + <Calm>: It calms. {coherence: 80}
    - Not everyone.
  - It stains. See [a study](https://example.org/stains).
    - Not everyone.
`;

test('an import stores the scores that the file gets without a database', async () => {
  const report = await service.admin.get(
    'mutation ($content: String!) { importDocument(content: $content, documentId: "file") { format created notes beliefs { nodes { id conclusionScore strength createdAt } } } }',
    { content: TEA },
  );
  const { statements, scores } = await scoreFile(TEA, 'file', START);
  const { conclusionScore, strength } = scores.get(statements[0].id).figures;
  expect(report).toEqual({
    format: 'argdown',
    created: 5,
    notes: ["Statements that repeat another's text, kept: 1."],
    beliefs: { nodes: [{ id: statements[0].id, conclusionScore, strength, createdAt: START.toISOString() }] },
  });
  await service.expectScoresRight();
});

test('the same file again changes nothing, with a document id or without', async () => {
  for (const documentId of ['file', null]) {
    await importing(TEA, documentId);
    const [before, revisions] = [
      await service.snapshot(),
      await service.cypher('MATCH (r:Revision) RETURN r'),
    ];
    service.passDays(1);
    expect(await importing(TEA, documentId)).toEqual([0, 0, 0, 5]);
    expect([await service.snapshot(), await service.cypher('MATCH (r:Revision) RETURN r')]).toEqual([
      before,
      revisions,
    ]);
  }
});

test('a dry run reports the same, and stores nothing', async () => {
  await importing(TEA);
  const before = await service.snapshot();
  const edited = TEA.replace('It calms', 'It soothes').replace('It stains', 'It burns');
  expect(await importing(edited, 'file', true)).toEqual([1, 2, 1, 2]);
  expect(await service.snapshot()).toEqual(before);
  expect(await importing(edited)).toEqual([1, 2, 1, 2]);
  await service.expectScoresRight();
});

describe('an edited file', () => {
  test('is the same debate if its accents are saved another way', async () => {
    const file = '[Café]: Déjà vu.\n  + Naïve.\n';
    await importing(file);
    expect(await importing(file.normalize('NFD'))).toEqual([0, expect.any(Number), 0, expect.any(Number)]);
  });

  test('is matched by title or text, never by position', async () => {
    await importing(TEA);
    await service.bob.vote(await idOf('It calms.'), 'UP');
    await service.bob.vote(await idOf('Not everyone.', 'It calms'), 'UP');
    const edited = `[Drink]: Tea is best.
  + It is cheap.
    - Not everyone.
  - It stains. See [a study](https://example.org/stains).
    - Not everyone.
  - <Calm>: It makes you sleepy.
    - Not everyone.
`;
    expect(await importing(edited)).toEqual([2, 2, 0, 3]);
    expect(await votedOn()).toEqual([
      'It makes you sleepy. > Tea is best.',
      'Not everyone. > It makes you sleepy.',
    ]);
    expect(
      await service.anyone.get(`{ argument(id: "${await idOf('It makes you sleepy.')}") { coherence } }`),
    ).toEqual({ coherence: 50 });
    expect(await importing(edited)).toEqual([0, 0, 0, 7]);
    await service.expectScoresRight();
  });

  test('tells twins apart by what is beneath them', async () => {
    const twins = (first, second) =>
      `[B]: Top.\n  + Twin.\n    + Same.\n      + ${first}\n  + Twin.\n    + Same.\n      + ${second}\n`;
    await importing(twins('Left.', 'Right.'));
    expect(await importing(twins('Right.', 'Left.'))).toEqual([0, 0, 0, 7]);
  });

  test("keeps others' evidence, reviews, ratings and flags", async () => {
    const file = (text, title) => ({
      statements: [
        belief('b'),
        argument('a', {
          text,
          evidence: [{ title, url: 'https://example.org/' }],
          votes: [{ personId: 'bob', direction: 'DOWN' }],
        }),
      ],
      links: [supports('a', 'b')],
    });
    await importing(file('Old', 'Old title'));
    const [{ id }] = await service.cypher('MATCH (e:Evidence) RETURN e.id AS id');
    await service.bob.get(`mutation {
      reviewEvidence(id: "${id}", review: VERIFIED) { id } addEvidence(argumentId: "a", input: { title: "Bob's" }) { id }
      rateArgument(id: "a", linkage: 80) { id } voteOnArgument(id: "a", direction: UP) { id }
    }`);
    await service.moderator.get(
      'mutation { updateStatement(id: "a", input: { fallacies: ["straw man"] }) { id } }',
    );
    expect(await importing(file('New', 'New title'))).toEqual([0, 1, 0, 1]);
    expect(
      await service.anyone.get(
        '{ argument(id: "a") { text linkage fallacies votes { up down } evidence { nodes { title verified } } } }',
      ),
    ).toEqual({
      text: 'New',
      linkage: 60,
      fallacies: ['straw man'],
      votes: { up: 1, down: 0 },
      evidence: {
        nodes: [
          { title: 'New title', verified: 1 },
          { title: "Bob's", verified: 0 },
        ],
      },
    });
    await service.expectScoresRight();
  });

  test("leaves a moderator's edits of what it does not edit itself", async () => {
    const file = (fields) => ({
      statements: [belief('b'), argument('a', { linkage: 90, ...fields })],
      links: [supports('a', 'b')],
    });
    const read = () =>
      service.anyone.get('{ argument(id: "a") { text coherence linkage bearsOn { edges { stance } } } }');
    await importing(file({ coherence: 90 }));
    await service.moderator.get(
      'mutation { updateStatement(id: "a", input: { text: "Reworded", linkage: null }) { id } }',
    );
    await service.moderator.link('a', 'OPPOSES', 'b');
    expect((await service.admin.import(file({ coherence: 91 }))).notes).toEqual([
      'Links that were turned through the API, left as they are: 1.',
    ]);
    expect(await read()).toEqual({
      text: 'Reworded',
      coherence: 91,
      linkage: 50,
      bearsOn: { edges: [{ stance: 'OPPOSES' }] },
    });
    await importing(file({ text: 'Edited in the file' }));
    expect(await read()).toMatchObject({ text: 'Edited in the file', coherence: 50 });
  });

  test('lets evidence rest while its argument is a belief', async () => {
    const file = (kind) => ({
      statements: [belief('b'), argument('a', { kind })],
      links: [supports('a', 'b')],
    });
    const review = 'mutation { reviewEvidence(id: "e", review: VERIFIED) { argument { reasonRank } } }';
    await importing(file('ARGUMENT'));
    await service.ann.get(
      'mutation { addEvidence(argumentId: "a", input: { id: "e", title: "A study", publishedAt: "2024-05-31" }) { id } }',
    );
    expect((await service.admin.import(file('BELIEF'))).notes).toEqual([
      expect.stringMatching(/^Arguments that are beliefs now/),
    ]);
    expect(await service.bob.refusal(review)).toMatch(/^NOT_FOUND/);
    await importing(file('ARGUMENT'));
    expect(await service.bob.refusal(review)).toBeUndefined();
  });

  test('keeps a dropped statement while a reply rests on it', async () => {
    await importing(tree(4, 1));
    await service.bob.argue('reply', 'OPPOSES', 's2');
    expect(await service.admin.import(tree(1, 1))).toMatchObject({
      removed: 1,
      notes: ['Statements that the file no longer has, kept because others have built on them: 2.'],
    });
    expect((await service.anyone.get('{ statement(id: "reply") { path { id } } }')).path).toHaveLength(4);
    await service.bob.get('mutation { deleteStatement(id: "reply") }');
    expect(await importing(tree(1, 1))).toEqual([0, 0, 2, 1]);
    await service.expectScoresRight();
  });

  test('can turn a belief into an argument and back', async () => {
    const apart = '[A]: One.\n\n[B]: Two.\n';
    const present = async () => (await service.snapshot()).filter((node) => node.startsWith('[["Belief"'));
    await importing(apart);
    const before = await present();
    expect(await importing(`${apart}  -> [A]\n`)).toEqual([0, 1, 0, 1]);
    expect(await service.anyone.get('{ beliefs { totalCount } }')).toEqual({ totalCount: 1 });
    await importing(apart);
    expect([before.length, await present()]).toEqual([2, before]);
  });
});

test('a file may bear on a stored statement, which is rescored', async () => {
  await service.ann.believe('b');
  await importing({ statements: [argument('a', { toId: 'b', stance: 'OPPOSES' })] });
  expect(await service.anyone.get('{ belief(id: "b") { strength } }')).toEqual({ strength: 40 });
});

test('a refused file stores nothing', async () => {
  await importing(tree(2, 1), 'first');
  await service.ann.believe('mine');
  const before = await service.snapshot();
  const withNew = (statement, ...links) => asFile({ statements: [belief('new'), statement], links });
  expect(await refusal(withNew(belief('s0')))).toBe('CONFLICT: The id "s0" belongs to the document "first".');
  expect(await refusal(withNew(belief('mine', { text: 'Other' })))).toBe(
    'CONFLICT: The id "mine" belongs to something written through the API.',
  );
  expect(await refusal(withNew(argument('a'), opposes('a', 'gone')))).toMatch(
    /^BAD_USER_INPUT: Line \d+: toId must name a statement/,
  );
  expect(await refusal('[A]: Fine.\n\n[B]: Too sure. {prior: 101}')).toBe(
    'BAD_USER_INPUT: Line 3: prior must be a number from 0 to 100, but is 101.',
  );
  expect(await service.snapshot()).toEqual(before);
});

test('imports from two instances at once neither deadlock nor double', async () => {
  const other = await startInstance(service);
  onTestFinished(other.stop);
  const reports = await Promise.all(
    [service, other].flatMap((instance) =>
      ['a', 'b'].map((name) => instance.admin.import(tree(300, 3, name), name)),
    ),
  );
  expect(reports.map(({ created }) => created).sort()).toEqual([0, 0, 300, 300]);
  await service.expectScoresRight();
});
