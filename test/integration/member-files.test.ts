import { expect, test } from 'vitest';
import { asFile } from '../support/client.js';
import { argument, belief, range, supports } from '../support/debates.js';
import { useService } from '../support/service.js';

const service = useService();

const IMPORT = `mutation ($content: String!, $documentId: ID, $dryRun: Boolean! = false) {
  importDocument(content: $content, documentId: $documentId, dryRun: $dryRun) { documentId reworded { statementId before after stanceChanged } }
}`;
const textOf = (content) => (typeof content === 'string' ? content : asFile(content));
const refusal = (client, content, documentId = 'file') =>
  client.refusal(IMPORT, { content: textOf(content), documentId });
const reworded = async (client, content, dryRun = false) =>
  (await client.get(IMPORT, { content: textOf(content), documentId: 'file', dryRun })).reworded;
const idOf = async (title) =>
  (await service.cypher('MATCH (s:Statement {title: $title}) RETURN s.id AS id', { title }))[0].id;
const stored = async (id) =>
  JSON.parse((await service.admin.get(`{ belief(id: "${id}") { export(format: JSON) } }`)).export);

test('any reader exports in the formats that show no person, without the lock and without what is held', async () => {
  await service.ann.believe('b');
  await service.ann.argue('x', 'SUPPORTS', 'b', { coherence: 77 });
  await service.ann.argue('secret', 'OPPOSES', 'b');
  await service.bob.vote('x', 'UP');
  await service.moderator.hold('secret');
  const exportOf = async (client, format) =>
    (await client.get(`{ belief(id: "b") { export(format: ${format}) } }`)).export;
  for (const format of ['ARGDOWN', 'AIF', 'DOT', 'MERMAID', 'CSV', 'MARKDOWN']) {
    const file = await exportOf(service.admin, format);
    expect(file).toContain('Argument x');
    expect(file).not.toMatch(/\bann\b|bob|secret/);
    service.queries.length = 0;
    expect([await exportOf(service.anyone, format), await exportOf(service.ann, format)]).toEqual([
      file,
      file,
    ]);
    expect(service.queries).not.toContain('revisions/lock');
  }
  expect(await exportOf(service.ann, 'ARGDOWN')).toMatch(/coherence"?: ?77/);
  expect(await service.moderator.refusal('{ belief(id: "b") { export(format: JSON) } }')).toMatch(
    /^FORBIDDEN: An export as JSON/,
  );
});

const LOADED = {
  statements: [
    belief('b', { authorId: 'bob', createdAt: '2020-01-01', prior: 60, conceptIds: ['known', 'new'] }),
    belief('c'),
    argument('a', {
      authorId: 'bob',
      authorExpertise: 1,
      authored: false,
      held: true,
      holdReason: 'Spam',
      coherence: 100,
      fallacies: ['straw man'],
      votes: [{ personId: 'bob', direction: 'UP', expertise: 1 }],
      ratings: [{ personId: 'bob', figure: 'linkage', value: 100, binding: true }],
      evidence: [
        {
          id: 'e',
          title: 'A study',
          quality: 100,
          authorId: 'bob',
          reviews: [{ personId: 'cy', review: 'VERIFIED' }],
        },
      ],
    }),
  ],
  links: [{ ...supports('a', 'b'), authorId: 'bob' }, supports('a', 'c'), supports('c', 'b')],
  people: [{ id: 'bob', name: 'Not Bob' }],
  concepts: [{ id: 'new', name: 'New' }],
  questions: [
    {
      id: 'q',
      text: 'Which?',
      authorId: 'bob',
      optionIds: ['b'],
      decisions: [
        {
          id: 'd',
          rationale: 'Forged',
          at: '2020-01-01',
          margin: 50,
          report: { text: 'Which?', options: [], optionCount: 0, hasVotes: true },
        },
      ],
    },
  ],
};
const createConcept = () =>
  service.verifier.get('mutation { createConcept(input: { id: "known", name: "Known" }) { id } }');

test("a contributor's import stores just what the same work through the API does", async () => {
  await createConcept();
  const { notes } = await service.ann.import(LOADED);
  expect(
    notes.filter((note) => note.includes('left out')).map((note) => note.split(', left out')[0]),
  ).toEqual([
    'Other authors and their expertise',
    'Dates of statements',
    'Votes, ratings and reviews',
    'Holds',
    'Decisions',
    'New concepts',
  ]);
  expect(await service.ann.import(LOADED)).toMatchObject({ created: 0, updated: 0, unchanged: 3 });
  expect(await service.cypher('MATCH (n:Person|Concept) RETURN n.id AS id ORDER BY id')).toEqual([
    { id: 'ann' },
    { id: 'known' },
  ]);
  await service.expectScoresRight();
  const imported = await stored('b');

  await service.empty();
  await createConcept();
  const [b, c, a] = LOADED.statements;
  await service.ann.believe('b', { text: b.text, prior: 60, conceptIds: ['known'] });
  await service.ann.believe('c', { text: c.text });
  await service.ann.argue('a', 'SUPPORTS', 'b', {
    text: a.text,
    coherence: 100,
    fallacies: a.fallacies,
    evidence: [{ id: 'e', title: 'A study', quality: 100 }],
  });
  await service.ann.link('a', 'SUPPORTS', 'c');
  await service.ann.link('c', 'SUPPORTS', 'b');
  await service.ann.ask('q', ['b'], 'Which?');
  expect(imported).toEqual(await stored('b'));
});

test("a moderator's import stands as given", async () => {
  await createConcept();
  await service.moderator.import(LOADED);
  const { statements, questions } = await stored('b');
  expect(statements.find(({ id }) => id === 'a')).toMatchObject({
    authorId: 'bob',
    held: true,
    coherence: 100,
    votes: [{ personId: 'bob' }],
  });
  expect(questions[0].decisions).toHaveLength(1);
});

test('a contributor imports only their own document, a debate, and the size of a request', async () => {
  await service.ann.import('[Tea]: It is best.');
  await service.admin.import({ statements: [belief('given', { authorId: 'bob' })] }, 'given');
  for (const documentId of ['file', 'given'])
    expect(await refusal(service.bob, '[Coffee]: It is best.', documentId)).toMatch(
      /^FORBIDDEN: The document .* is another person's/,
    );
  expect(await refusal(service.moderator, '[Cars]: They are bad.')).toMatch(
    /^CONFLICT: The document "file" is another person's/,
  );
  expect(await refusal(service.moderator, '[Tea]: It is good.')).toBeUndefined();
  const [hers, his] = [
    await service.ann.get(IMPORT, { content: '[Milk]: It is best.' }),
    await service.bob.get(IMPORT, { content: '[Milk]: It is best.' }),
  ];
  expect(hers.documentId).not.toBe(his.documentId);

  expect(await refusal(service.ann, 'prerequisite,concept\na,b\n', 'sheet')).toMatch(
    /^FORBIDDEN: Importing concepts needs/,
  );
  expect(await refusal(service.as('bot', 'agent', 'contributor'), '[Tea]: It is best.', 'bot')).toMatch(
    /^FORBIDDEN: An agent/,
  );
  const large = { statements: range(30).map((n) => belief(`b${n}`, { text: 'x'.repeat(40_000) })) };
  expect(await refusal(service.ann, large, 'large')).toMatch(/^LIMIT_EXCEEDED: .*requestBytes/);
  expect(await refusal(service.moderator, large, 'large')).toBeUndefined();
});

test('a contributor cannot repeat a reason, leave one adrift, or give a premise to the argument of another', async () => {
  await service.bob.believe('b');
  await service.bob.argue('his', 'SUPPORTS', 'b', { text: 'It is cheap.' });
  const reply = (fields) => ({
    statements: [argument('mine', { toId: 'b', stance: 'SUPPORTS', ...fields })],
  });
  expect(await refusal(service.ann, 'Tea\n  + It is hot\n  - it is hot!')).toMatch(
    /^CONFLICT: .* would be said twice/,
  );
  const twice =
    'Tea\n  + It is hot\n    - Not for long\n  + it is hot!\n    - Not for long.\n    - Nor is it sweet';
  expect(await service.ann.import(twice, 'twice')).toMatchObject({
    created: 4,
    notes: [expect.stringMatching(/merged into it: 2/)],
  });
  expect(await refusal(service.ann, reply({ text: 'It is cheap' }))).toMatch(
    /^CONFLICT: .* would be said twice/,
  );
  expect(await refusal(service.ann, reply({ toId: 'his', premise: true }))).toMatch(
    /^FORBIDDEN: .*“It is cheap.”/,
  );
  expect(await refusal(service.ann, { statements: [argument('adrift')] })).toMatch(
    /^BAD_USER_INPUT: .* reaches no belief/,
  );
  await service.ann.import(reply());
  await service.ann.import(reply({ kind: 'BELIEF' }));
  expect((await stored('b')).links).toContainEqual(
    expect.objectContaining({ fromId: 'mine', unconfirmed: true }),
  );
  expect(await refusal(service.ann, reply({ text: 'It is cheap' }))).toMatch(
    /^CONFLICT: .* would be said twice/,
  );
});

test('importing it again changes nothing that others have taken up', async () => {
  const source = { id: 'e', title: 'A study', url: 'https://example.org/1' };
  const file = ({ b, a, free, more = [] } = {}) => ({
    statements: [
      belief('b', b),
      argument('a', { toId: 'b', stance: 'SUPPORTS', evidence: [source], ...a }),
      argument('free', { toId: 'b', stance: 'SUPPORTS', ...free }),
      ...more,
    ],
  });
  await service.ann.import(file());
  await service.bob.argue('reply', 'OPPOSES', 'b');
  await service.bob.get('mutation { reviewEvidence(id: "e", review: VERIFIED) { id } }');
  const before = await service.snapshot();
  for (const change of [
    { a: { text: 'The opposite' } },
    { a: { stance: 'OPPOSES' } },
    { a: { toId: 'free' } },
    { a: { coherence: 100 } },
    { a: { title: 'A title' } },
    { a: { evidence: [] } },
    { a: { evidence: [{ ...source, url: 'https://example.org/2' }] } },
    { a: { kind: 'BELIEF' } },
    { b: { text: 'The opposite' } },
    { more: [argument('p', { toId: 'a', stance: 'SUPPORTS', premise: true })] },
  ])
    expect(await refusal(service.ann, file(change)), JSON.stringify(change)).toMatch(
      /^FORBIDDEN: The file changes what another/,
    );
  expect(await service.snapshot()).toEqual(before);

  const allowed = {
    b: { title: 'Better' },
    a: { evidence: [source, { title: 'More' }] },
    free: { text: 'Reworded', toId: 'a', stance: 'OPPOSES' },
  };
  expect(await service.ann.import(file(allowed))).toMatchObject({ updated: 3 });
  const { statements, links } = await stored('b');
  expect(statements.find(({ id }) => id === 'a').evidence).toMatchObject([
    { id: 'e', verified: 1 },
    { title: 'More' },
  ]);
  expect(links.filter(({ unconfirmed }) => unconfirmed)).toEqual([]);

  await service.bob.vote('free', 'UP');
  expect(await service.ann.import({ statements: [belief('b', allowed.b)] })).toMatchObject({ removed: 0 });
  await service.expectScoresRight();
});

test('new words under old votes are reported, in a dry run too, and the log keeps the old ones', async () => {
  const file = (line, other = 'Nobody cares.') => `[X]: We should use X.\n  ${line}\n  + <B>: ${other}`;
  await service.admin.import(file('+ <A>: X passed the security review.'));
  const statementId = await idOf('A');
  for (const n of range(8)) await service.as(`voter${n}`, 'contributor').vote(statementId, 'UP');
  await service.admin.vote(await idOf('B'), 'UP');

  const edited = file('- <A>: X failed the security review.', 'Nobody minds.');
  const expected = [
    {
      statementId,
      before: 'X passed the security review.',
      after: 'X failed the security review.',
      stanceChanged: true,
    },
  ];
  expect(await reworded(service.admin, edited, true)).toEqual(expected);
  expect(await reworded(service.admin, edited)).toEqual(expected);
  expect(await reworded(service.admin, edited)).toEqual([]);
  const log = async () =>
    (await service.anyone.get('{ debateChanges { nodes { kind statementId before after } } }')).nodes;
  expect(await log()).toMatchObject([
    { kind: 'IMPORTED' },
    { kind: 'LINKED', statementId, before: { stance: 'SUPPORTS' }, after: { stance: 'OPPOSES' } },
    { kind: 'EDITED', statementId, before: { text: expected[0].before }, after: { text: expected[0].after } },
    { kind: 'IMPORTED' },
  ]);

  // The stance alone, on its way to another place.
  const moved = '[X]: We should use X.\n  + <B>: Nobody minds.\n    + <A>: X failed the security review.';
  expect(await reworded(service.admin, moved)).toEqual([{ ...expected[0], before: expected[0].after }]);

  // Nobody has voted on B itself, but the votes beneath it now back other words.
  const { notes } = await service.admin.import(moved.replace('Nobody minds', 'Everybody minds'));
  expect(notes).toEqual([
    expect.stringMatching(/^Other statements that are reworded or moved.* \(Nobody minds\.\): 1/),
  ]);
  expect((await log())[1]).toMatchObject({ kind: 'EDITED', before: { text: 'Nobody minds.' } });
});

test('another debate under the same name and titles is reported where people have replied', async () => {
  await service.admin.import('[Claim]: Tea is best.');
  await service.bob.argue('reply', 'OPPOSES', await idOf('Claim'));
  expect(await reworded(service.admin, '[Claim]: Cars are bad.')).toMatchObject([
    { before: 'Tea is best.', after: 'Cars are bad.', stanceChanged: false },
  ]);
});
