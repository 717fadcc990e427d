import { expect, test } from 'vitest';
import { writeDebate } from '../../src/formats/writers.js';
import { readForExport } from '../../src/import-export/service/export.js';
import { range } from '../support/debates.js';
import { useService } from '../support/service.js';

const service = useService();

const question = (fields, client = service.anyone) => client.get(`{ debateQuestion(id: "q") { ${fields} } }`);
const stateOf = async () => {
  const { state, leader } = await question('state leader { id }');
  return [state, leader?.id];
};
const idsIn = async (state) =>
  (await service.anyone.get(`{ debateQuestions(state: ${state}) { nodes { id } } }`)).nodes.map(
    ({ id }) => id,
  );
const back = (id, count) =>
  Promise.all(range(count).map((n) => service.as(`voter${n}`, 'contributor').vote(id, 'UP')));
const exported = async (format, subject) =>
  [...writeDebate(format, await readForExport(service.operator(), format, subject))].join('');
const storedReport = async () => (await question('decisions { report }', service.admin)).decisions[0].report;

/** Postgres leads Kafka, which is well backed too. */
async function debateQueues() {
  await service.ann.ask('q', [], 'Which queue?');
  for (const [id, backers] of [
    ['postgres', 6],
    ['kafka', 1],
  ]) {
    await service.bob.believe(id, { questionId: 'q' });
    await service.bob.argue(`for-${id}`, 'SUPPORTS', id, {
      evidence: [{ title: 'A trial', url: 'https://example.org/trial' }],
    });
    await back(`for-${id}`, backers);
  }
}

test('a decision goes from open to decided to stale, through a late and well-backed objection', async () => {
  await service.ann.ask('q', [], 'Which queue?');
  expect([await stateOf(), await idsIn('OPEN')]).toEqual([['OPEN', undefined], ['q']]);
  await debateQueues();
  expect(await stateOf()).toEqual(['OPEN', 'postgres']);

  const decision = await service.ann.decide('q', 'postgres', 'We run it already.');
  const { options, report } = await question('options { id standing } report');
  expect(options.map(({ id }) => id)).toEqual(['postgres', 'kafka']);
  expect(decision).toMatchObject({
    stale: false,
    report,
    margin: expect.closeTo(options[0].standing - options[1].standing, 6),
  });
  expect([await stateOf(), await idsIn('DECIDED'), await idsIn('OPEN')]).toEqual([
    ['DECIDED', 'postgres'],
    ['q'],
    [],
  ]);

  // Neither a bare option nor an objection that nobody backs upsets it.
  service.passDays(90);
  await service.bob.believe('pigeons', { questionId: 'q' });
  await service.bob.argue('late', 'OPPOSES', 'postgres', { text: 'It lost jobs under load.' });
  expect(await stateOf()).toEqual(['DECIDED', 'postgres']);

  await back('late', 8);
  expect([(await stateOf())[0], await idsIn('STALE'), await idsIn('DECIDED')]).toEqual(['STALE', ['q'], []]);
  const now = await question('report decisions { stale margin marginNow report by { id } chosen { id } }');
  expect(now.decisions).toMatchObject([
    { stale: true, margin: decision.margin, report, by: { id: 'ann' }, chosen: { id: 'postgres' } },
  ]);
  expect(now.decisions[0].marginNow).toBeLessThan(decision.margin - 10);
  expect(now.report).toMatch(
    /Status: stale[^]*Now it is about \d+ points? behind[^]*It lost jobs under load\. \(8 up, 0 down\)/,
  );
  expect(now.report).not.toMatch(/ann|bob|voter/);

  await service.moderator.decide('q', 'kafka', 'After the outage.');
  expect(await question('state decisions { rationale stale }')).toEqual({
    state: 'DECIDED',
    decisions: [
      { rationale: 'After the outage.', stale: false },
      { rationale: 'We run it already.', stale: true },
    ],
  });
  const { nodes } = await service.anyone.get(
    '{ debateChanges(since: "2026-08-01") { nodes { kind questionId after } } }',
  );
  expect(nodes.filter(({ questionId }) => questionId)).toMatchObject([
    { kind: 'DECIDED', after: { chosenId: 'kafka', rationale: 'After the outage.' } },
    { kind: 'QUESTION_EDITED', after: { addedOptionIds: ['pigeons'] } },
  ]);
});

test('a decision is stale while its option is deleted, held or dropped, and follows it through a merge', async () => {
  await debateQueues();
  await service.ann.decide('q', 'postgres');
  const seen = async () => {
    const { state, decisions } = await question('state decisions { chosen { id } }');
    return [state, decisions[0].chosen?.id];
  };
  await service.moderator.hold('postgres');
  expect(await seen()).toEqual(['STALE', undefined]);
  await service.moderator.hold('postgres', false);

  await service.moderator.remove('postgres');
  await service.bob.believe('postgres', { questionId: 'q', text: 'Another with the same id' });
  expect(await seen()).toEqual(['STALE', undefined]);
  expect((await question('report')).report).toContain('Chosen: “Belief postgres”');
  await service.editByHand(
    "MATCH (b:Belief {id: 'postgres'}) OPTIONAL MATCH (b)<-[:SCORE_OF]-(entry) DETACH DELETE b, entry",
  );
  await service.moderator.restore('postgres');
  expect(await seen()).toEqual(['DECIDED', 'postgres']);

  await service.bob.believe('twin');
  await service.moderator.get('mutation { mergeStatements(duplicateId: "postgres", intoId: "twin") { id } }');
  expect(await seen()).toEqual(['DECIDED', 'twin']);
  await service.ann.get('mutation { updateDebateQuestion(id: "q", optionIds: ["kafka"]) { id } }');
  expect(await seen()).toEqual(['STALE', 'twin']);
});

test('choosing none goes stale when an option gains', async () => {
  await service.ann.believe('b');
  await service.ann.ask('q', ['b']);
  expect((await service.ann.decide('q', null)).margin).toBe(0);
  await service.bob.argue('a', 'SUPPORTS', 'b');
  await back('a', 6);
  expect(await stateOf()).toEqual(['STALE', 'b']);
});

test('a stored report shows nothing that is held, or was held when it went', async () => {
  await debateQueues();
  const { report } = await service.ann.decide('q', 'postgres');
  expect(report).toContain('Argument for-kafka');
  const expectHidden = async (word) => {
    expect(
      [
        await storedReport(),
        (await question('report', service.admin)).report,
        await exported('markdown'),
      ].join(),
    ).not.toContain(word);
  };
  await service.moderator.hold('for-kafka');
  await expectHidden('for-kafka');
  expect(await storedReport()).toMatch(/Belief kafka \| \w+ ?\w+ \|[^]*For:\n\n1, no longer shown\./);
  await service.moderator.remove('for-kafka');
  await expectHidden('for-kafka');
  expect(await exported('json')).not.toContain('for-kafka');
  await service.moderator.restore('for-kafka');
  await expectHidden('for-kafka');
  await service.moderator.hold('for-kafka', false);
  expect(await storedReport()).toBe(report);

  // One that is deleted while it can be seen is part of the record.
  await service.moderator.remove('for-kafka');
  expect(await storedReport()).toBe(report);

  await service.moderator.hold('postgres');
  await expectHidden('postgres');
  await service.moderator.get(
    'mutation { mergeStatements(duplicateId: "postgres", intoId: "kafka") { id } }',
  );
  expect(await storedReport()).not.toContain('postgres');
});

test('erasing the people leaves the question, the decision and its report', async () => {
  await debateQueues();
  const { report } = await service.ann.decide('q', 'postgres');
  await service.admin.get('mutation { erasePerson(id: "ann") }');
  expect(await question('author { id } decisions { by { id } report }')).toEqual({
    author: null,
    decisions: [{ by: null, report }],
  });
  expect((await service.snapshot()).join()).not.toContain('"ann"');
});

test('only its author and moderators change or decide a question, and errors name the cause', async () => {
  await debateQueues();
  await service.bob.believe('outsider');
  const refusal = (client, field) => client.refusal(`mutation { ${field} }`);
  for (const field of [
    'updateDebateQuestion(id: "q", text: "Mine?") { id }',
    'deleteDebateQuestion(id: "q")',
    'recordDecision(questionId: "q", rationale: "No") { id }',
  ])
    expect(await refusal(service.bob, field)).toMatch(/^FORBIDDEN: Only its author or a moderator/);
  for (const [field, expected] of [
    [
      'recordDecision(questionId: "q", chosenId: "outsider", rationale: "No")',
      /^BAD_USER_INPUT: chosenId must name one of/,
    ],
    ['recordDecision(questionId: "q", rationale: " ")', /^BAD_USER_INPUT: rationale must not be blank/],
    ['recordDecision(questionId: "none", rationale: "No")', /^NOT_FOUND: There is no question/],
    [
      'createDebateQuestion(text: "Which?", optionIds: ["kafka", "for-kafka"])',
      /^BAD_USER_INPUT: optionIds\[1\] must name a belief/,
    ],
    ['createDebateQuestion(id: "q", text: "Another?")', /^CONFLICT/],
    [
      'createBelief(input: { id: "lost", text: "Lost", questionId: "none" })',
      /^NOT_FOUND: There is no question/,
    ],
  ])
    expect(await refusal(service.ann, `${field} { id }`)).toMatch(expected);
  expect(await service.anyone.get('{ belief(id: "lost") { id } }')).toBeNull();

  await service.moderator.decide('q', 'kafka');
  for (const field of [
    'updateDebateQuestion(id: "q", text: "Which not?") { id }',
    'deleteDebateQuestion(id: "q")',
  ])
    expect(await refusal(service.ann, field)).toMatch(/^FORBIDDEN: Another person has recorded a decision/);
  await service.moderator.get('mutation { deleteDebateQuestion(id: "q") }');
  expect(await service.anyone.get('{ belief(id: "kafka") { questions { id } } }')).toEqual({ questions: [] });
  expect(await service.cypher('MATCH (n:Question|Decision) RETURN n')).toEqual([]);
});

test('the author of an option that another has chosen can no longer reword it', async () => {
  await service.ann.ask('q', []);
  await service.bob.believe('b', { questionId: 'q' });
  await service.ann.decide('q', 'b');
  expect(
    await service.bob.refusal(
      'mutation { updateStatement(id: "b", input: { text: "The opposite" }) { id } }',
    ),
  ).toMatch(/^FORBIDDEN/);
});

test('a report quotes a choice in the words of the day it was made', async () => {
  await service.ann.believe('b', { text: 'Buy.' });
  await service.ann.ask('q', ['b'], 'Do we buy?');
  await service.ann.decide('q', 'b');
  await service.ann.get(
    'mutation { updateStatement(id: "b", input: { text: "Sell." }) { id } updateDebateQuestion(id: "q", text: "Do we sell?") { id } }',
  );
  expect((await question('report')).report).toMatch(/It was: Do we buy\?[^]*It was: Buy\.[^]*Chosen: “Buy”/);
});

test('questions are paged by state across more than one scan', async () => {
  const report = { text: 'Which?', options: [], optionCount: 0, hasVotes: false };
  // With no options, the margin of choosing none is 0. So a decision made at 10 is stale.
  const questions = range(450).map((n) => ({
    id: `q${String(n).padStart(3, '0')}`,
    text: 'Which?',
    decisions:
      n % 9 === 0
        ? []
        : [{ id: `d${n}`, rationale: 'None', at: '2026-01-01', margin: n % 40 === 1 ? 10 : 9.9, report }],
  }));
  await service.admin.import({ statements: [], questions });
  for (const [state, isWanted] of Object.entries({
    OPEN: ({ decisions }) => decisions.length === 0,
    STALE: ({ decisions }) => decisions[0]?.margin === 10,
  })) {
    const [expected, ids] = [questions.filter(isWanted).map(({ id }) => id), []];
    for (let after = null, more = true; more;) {
      const { nodes, pageInfo, totalCount } = await service.anyone.get(
        `query ($after: String) { debateQuestions(state: ${state}, first: 7, after: $after) { totalCount nodes { id } pageInfo { endCursor hasNextPage } } }`,
        { after },
      );
      expect(totalCount).toBe(expected.length);
      ids.push(...nodes.map(({ id }) => id));
      [after, more] = [pageInfo.endCursor, pageInfo.hasNextPage];
    }
    expect(ids).toEqual(expected);
  }
});

test('a report is the same by the API and in an export, and JSON takes a decision elsewhere', async () => {
  await debateQueues();
  await service.bob.argue('doubt', 'OPPOSES', 'for-postgres');
  await service.ann.decide('q', 'postgres');
  const whole =
    'text author { id } state report options { id report } decisions { id at margin rationale by { id } chosen { id } report }';
  const before = await question(whole);
  expect(await exported('markdown', { questionId: 'q' })).toBe(before.report);
  expect(await exported('markdown', { beliefId: 'postgres' })).toBe(before.options[0].report);
  // With one of two options, the margin would mean something else.
  expect(JSON.parse(await exported('json', { beliefId: 'kafka' })).questions).toEqual([
    { id: 'q', text: 'Which queue?', authorId: 'ann', createdAt: expect.any(String), optionIds: ['kafka'] },
  ]);

  const file = (await question('export(format: JSON)', service.admin)).export;
  expect((await service.admin.import(file)).notes).toContain(
    'Questions that were asked through the API, left as they are: 1.',
  );
  await service.empty();
  await service.admin.import(file);
  expect(await service.admin.import(file)).toMatchObject({
    created: 0,
    updated: 0,
    notes: [expect.stringMatching(/^Scores in the file/)],
  });
  expect(await question(whole)).toEqual(before);
});

test("Kialo's question keeps its decision when the file is edited and imported again", async () => {
  const file = (text, ...theses) =>
    `Discussion Title: Notes\n\n1. Question:\n${text}\n\n${theses.map((thesis, n) => `1.${n + 1}. Thesis:\n${thesis}\n`).join('\n')}`;
  const stored = async () =>
    (
      await service.anyone.get('{ debateQuestions { nodes { id text state options { id text } } } }')
    ).nodes.map((each) => ({
      ...each,
      texts: each.options.map(({ text }) => text).sort(),
    }));
  expect((await service.ann.import(file('Where?', 'A wiki', 'Git'))).notes).toContain(
    'Questions, created: 1.',
  );
  const [{ id, options }] = await stored();
  await service.bob.believe('paper', { questionId: id });
  await service.ann.decide(id, options.find(({ text }) => text === 'Git').id);

  await service.ann.import(file('Where do notes go?', 'Git', 'Email'));
  expect(await stored()).toMatchObject([
    { id, text: 'Where do notes go?', state: 'DECIDED', texts: ['Belief paper', 'Email', 'Git'] },
  ]);
  await service.ann.import('[Other]: Something else.');
  expect(await stored()).toMatchObject([{ id, state: 'DECIDED', texts: ['Belief paper', 'Git'] }]);
});

test('questions and decisions are entities', async () => {
  await debateQueues();
  const { id } = await service.ann.decide('q', 'kafka');
  const query = `{ _entities(representations: [{ __typename: "DebateQuestion", id: "q" }, { __typename: "QuestionDecision", id: "${id}" }, { __typename: "DebateQuestion", id: "none" }]) {
    ... on DebateQuestion { state } ... on QuestionDecision { question { text } } } }`;
  expect(await service.anyone.get(query)).toEqual([
    { state: 'DECIDED' },
    { question: { text: 'Which queue?' } },
    null,
  ]);
});
