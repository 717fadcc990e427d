import { readFile } from 'node:fs/promises';
import { expect, test } from 'vitest';
import { eventually, PHONE, startExplorer } from '../support/explorer.js';
import { useModel } from '../support/model.js';
import { useService } from '../support/service.js';

const service = useService();
const { embedder } = useModel();
const start = (context) => startExplorer(context, { clock: service.clock, embedder });

const ANN = { id: 'ann', name: 'Ann', roles: ['contributor'] };
const MODERATOR = { id: 'moderator', roles: ['moderator'] };
const [DEBATE, STATEMENT] = ['Actions for this debate', 'Actions for this statement'];

/** The service gets the next write of that name, and the page never hears back. */
function loseAnswerTo(page, operationName) {
  let isLost = false;
  return page.route('**/graphql', async (route) => {
    if (isLost || route.request().postDataJSON().operationName !== operationName) return route.continue();
    isLost = true;
    await route.fetch();
    return route.abort();
  });
}

test('a contributor starts a debate, argues, corrects, deletes and undoes', async (context) => {
  const { visit, instance, expectFailures } = await start(context);
  expectFailures(/ERR_FAILED/);
  const { page, go, dialog, region, link, button, sees, press, submit, choose, isAccessible } = await visit(
    '/',
    ANN,
  );
  await sees('Nothing here yet');
  await press('New debate');
  await press('Start the debate');
  await sees('Write something first.');
  await dialog.getByLabel('Claim').fill('Tea is bset.');
  await isAccessible();
  await submit('Start the debate');
  await choose(DEBATE, 'Edit');
  await dialog.getByLabel('Text').fill('Tea is best.');
  await page.keyboard.press('Escape');
  await choose(DEBATE, 'Edit');
  await submit('Save');
  await page.getByRole('heading', { name: 'Tea is best.' }).waitFor();

  await press('Add a con');
  await page.getByLabel('Your con').fill('It stains.');
  await press('Add a pro');
  await page.getByLabel('Your pro').fill('Tea calms people down.');
  await loseAnswerTo(page, 'Argue');
  await press('Post', region('Pros'));
  await sees('cannot be reached', region('Pros'));
  await press('Post', region('Pros'));
  await region('Pros').locator('button.add:focus').waitFor();
  await eventually(() => region('Pros').locator('.reason').count()).toBe(1);
  // Nobody votes on their own argument.
  expect(await button(/^Vote/).count()).toBe(0);

  await link('Tea calms people down.', region('Pros')).click();
  await press('Add a pro');
  await page.getByLabel('Your pro').fill('People want calm.');
  await page.getByLabel('It is a premise').check();
  await press('Post');
  await sees('premise', region('Pros').locator('.reason'));
  await loseAnswerTo(page, 'AddEvidence');
  await press('Add evidence');
  await dialog.getByLabel('Source').fill('My cup');
  await dialog.getByLabel('Address').fill('example.org/cup');
  await press('Add');
  await sees('cannot be reached', dialog);
  await submit('Add');
  await eventually(() => link('My cup').evaluateAll((all) => all.map(({ href }) => href))).toEqual([
    'https://example.org/cup',
  ]);
  expect(await service.cypher('MATCH (e:Evidence) RETURN e.title AS title')).toEqual([{ title: 'My cup' }]);

  await choose(STATEMENT, 'Conditions and stakeholders');
  await press('Add a condition');
  await dialog.getByLabel('Condition', { exact: true }).fill('It is hot');
  await press('Add a stakeholder');
  await dialog.getByLabel('Who', { exact: true }).fill('Coffee growers');
  await dialog.getByLabel(/^Gain/).fill('-4');
  await isAccessible();
  await submit('Save');
  await sees('It is hot', region('Conditions'));
  await sees('Coffee growers: lose 4 of 10');

  await choose(STATEMENT, 'Delete');
  await submit('Delete');
  await sees('No pros yet.');
  expect(await page.getByLabel('Your con').inputValue()).toBe('It stains.');
  await press('Undo');
  await sees('My cup', region('Evidence'));
  await link('Tea is best.', page.getByRole('navigation', { name: 'Breadcrumbs' })).click();
  await page.getByLabel('Your con').waitFor();
  await page.reload();
  expect(await page.getByLabel('Your con').inputValue()).toBe('It stains.');

  instance.indexer.start(console.error);
  await eventually(() => instance.indexer.backlogSize()).toBe(0);
  await page.getByLabel('Your con').fill('Tea calms people down');
  await sees('Has this been said?');
  await press('Post');
  await sees('This has been said here already');

  await choose(DEBATE, 'Export');
  expect(await dialog.getByLabel('Everything').count()).toBe(0);
  await dialog.getByLabel('Argdown').check();
  const [file] = await Promise.all([page.waitForEvent('download'), submit('Download')]);
  expect(file.suggestedFilename()).toBe('tea-is-best.argdown');
  expect(await readFile(await file.path(), 'utf8')).toContain('People want calm.');

  await choose(DEBATE, 'Delete');
  await submit('Delete');
  await sees('Nothing here yet');
  await go('/deleted');
  await press('Restore');
  await press('Open it');
  await sees('2 reasons in all');

  await choose(DEBATE, 'Changes');
  for (const text of [
    'Ann restored a statement',
    'Ann added a premise',
    'Source: My cup',
    'Before: Tea is bset.',
  ])
    await sees(text);
  await service.expectScoresRight();
});

test('a contributor on a phone judges what others wrote, and has no control that would be refused', async (context) => {
  await service.ann.believe('b');
  await service.bob.argue('a', 'SUPPORTS', 'b', { evidence: [{ title: 'A study' }, { title: 'a  STUDY' }] });
  await service.bob.believe('other');
  await service.bob.argue('far', 'SUPPORTS', 'other', { text: 'Kettles are dear.' });
  const { visit } = await start(context);
  const { page, go, dialog, region, link, button, sees, press, submit, choose, itemsOf, isAccessible } =
    await visit('/debate?id=b', ANN, { viewport: PHONE });
  expect(await itemsOf(DEBATE)).toEqual(['Change its title…', 'Report', 'Changes', 'Export…']);
  const impact = region('Where a vote matters most');
  const [, foretold] = /A vote up takes the verdict to (\d+)/.exec(
    await impact.getByText(/^A vote up/).textContent(),
  );
  await press('Vote up, 0', impact);
  await sees(`${foretold} of 100`, page.locator('.pinned'));
  await sees('Your vote is counted', impact);
  await impact.locator('button:focus[aria-pressed=true]').waitFor();

  await press('Add a con');
  await press('Reuse a statement…');
  await dialog.getByLabel('Search for it').fill('kettles');
  await dialog.getByRole('radio', { name: /Kettles are dear/ }).check();
  await isAccessible();
  await submit('Use it here');
  await sees('unconfirmed link', region('Cons'));
  expect(await button('Confirm link').count()).toBe(0);
  await link('Kettles are dear.', region('Cons')).click();
  await sees('A pro of Belief other', region('Where it is used'));
  expect(await button(/^Actions for the link/).count()).toBe(1);
  await choose(/^Actions for the link/, 'Make it a pro');
  await sees('A pro of Belief b');
  await choose(/^Actions for the link/, 'Remove from here');
  await sees('The link is removed.');

  await link('Argument a', region('Overview')).click();
  await sees('so it does not count', region('Evidence'));
  expect(await itemsOf(STATEMENT)).toEqual(['Rate…']);
  await choose(STATEMENT, 'Rate');
  await dialog.getByLabel('How sound is its logic?').selectOption('90');
  await submit('Save');
  await button('Holds up 0').first().click();
  await button('Holds up 1').waitFor();
  expect(await itemsOf('Actions for the source A study')).toEqual(['Rate its quality…']);
  await choose('Actions for the source A study', 'Rate its quality');
  await dialog.getByRole('combobox').selectOption('70');
  await submit('Save');
  await isAccessible();
  expect(
    await service.ann.get(
      '{ argument(id: "a") { myRatings { coherence linkage } evidence(first: 1) { nodes { myReview myQuality } } } }',
    ),
  ).toEqual({
    myRatings: { coherence: 90, linkage: null },
    evidence: { nodes: [{ myReview: 'VERIFIED', myQuality: 70 }] },
  });

  await service.ann.believe('mine');
  await go('/debate?id=mine');
  await region('Verdict').getByText('How this is scored').click();
  await choose(DEBATE, 'Starting strength');
  await dialog.getByLabel('How likely').fill('80');
  await isAccessible();
  await submit('Save');
  for (const text of ['Strength 80', 'It was set to start at 80.']) await sees(text, region('Verdict'));
  await choose(DEBATE, 'Starting strength');
  await dialog.getByLabel('How likely').clear();
  await submit('Save');
  await sees('Strength 50', region('Verdict'));
  expect(await service.cypher('MATCH (b:Belief) WHERE b.prior <> 50 RETURN b')).toEqual([]);
  await choose(DEBATE, 'Changes');
  await sees('Starting strength: from 80 to 50');
  await isAccessible();
  await press('Show all debates');
  await link('Kettles are dear.').first().click();
  await sees('Kettles are dear.', region('Statement'));
});

test('a moderator confirms, merges, holds a whole debate and releases it, and open pages follow', async (context) => {
  await service.ann.believe('b');
  await service.bob.believe('other');
  await service.bob.argue('a', 'SUPPORTS', 'b', { text: 'Tea is cheap.', evidence: [{ title: 'A bill' }] });
  await service.bob.argue('twin', 'SUPPORTS', 'b', { text: 'Tea costs little.' });
  await service.bob.link('other', 'OPPOSES', 'b');
  const { visit } = await start(context);
  const { page, dialog, region, link, sees, press, submit, choose, openTab, isAccessible } = await visit(
    '/debate?id=b',
    MODERATOR,
  );
  await press('Confirm link');
  await eventually(() => region('Cons').textContent()).not.toContain('unconfirmed');
  await link('Tea costs little.', region('Pros')).click();
  await choose(STATEMENT, 'Merge into another');
  await dialog.getByRole('radio', { name: /Tea is cheap/ }).check();
  await submit('Merge');
  await choose('Actions for the source A bill', 'Remove');
  await submit('Remove');
  await sees('It cites nothing yet.');

  const [guest, queue] = [await visit('/debate?id=b'), await openTab('/held')];
  await guest.sees('Tea is cheap.');
  await queue.sees('Nothing that you may see is held.');
  await choose(DEBATE, 'Hold');
  await sees('anyone can still find the arguments beneath it', dialog);
  await dialog.getByLabel('Reason').fill('Confidential');
  await page.keyboard.press('Escape');
  await choose(DEBATE, 'Hold');
  expect(await dialog.getByLabel('Reason').inputValue()).toBe('Confidential');
  await submit('Hold');
  await guest.sees('There is no such debate');
  expect(await service.anyone.get('{ searchStatements(text: "tea") { score } }')).toEqual([]);
  const latecomer = await visit('/debate?id=b');
  await latecomer.sees('There is no such debate');
  const log = await latecomer.openTab('/changes');
  await log.link('Belief other').waitFor();
  expect(await log.page.locator('main').textContent()).not.toMatch(/Tea|Belief b|Confidential/);

  for (const text of ['Why: Confidential', 'by ann', '1 more is held']) await queue.sees(text);
  await queue.isAccessible();
  await queue.press('Release');
  for (const reader of [guest, latecomer]) await reader.sees('Tea is cheap.');
  await service.moderator.hold('a');
  await queue.sees('in Belief b');
  await sees('Only its author and moderators see it', page.getByRole('region', { name: 'Statement' }));

  await choose(DEBATE, 'Hold');
  expect(await dialog.getByLabel('Reason').inputValue()).toBe('');
  await submit('Cancel');
  await choose(DEBATE, 'Recalculate');
  await isAccessible();
  await submit('Recalculate');
  await sees('Its scores are up to date.');
  await choose('More views', 'Changes');
  await sees('bob reused a statement');
  await link('moderator').first().click();
  await page.getByText('bob reused a statement').waitFor({ state: 'detached' });
  for (const text of ['confirmed a link', 'Into Tea is cheap.', 'Source: A bill', 'Why: Confidential'])
    await sees(text);
  await press('Show everyone’s changes');
  await sees('bob reused a statement');
  await service.expectScoresRight();
});

test('a team asks a question, decides, prints the report, and learns that the decision is stale', async (context) => {
  const { visit, expectFailures } = await start(context);
  expectFailures(/ERR_FAILED/);
  const { page, dialog, region, link, sees, press, submit, choose, isAccessible } = await visit('/', ANN);
  await press('New question');
  await dialog.getByLabel('Question').fill('Where do notes go?');
  await dialog.getByLabel('Options').fill('In <b>git</b>.\n\nIn a wiki.\n');
  await submit('Ask');
  await press('Add an option');
  await dialog.getByLabel('Option').fill('On paper.');
  await submit('Add');
  await choose('Actions for the option On paper.', 'Remove from this question');
  await sees('No option leads yet');

  const { nodes } = await service.anyone.get('{ beliefs { nodes { id text } } }');
  const git = nodes.find(({ text }) => text.includes('git')).id;
  async function argue(id, stance, ...voters) {
    await service.as('writer', 'contributor').argue(id, stance, git);
    for (const voter of voters) await service.as(voter, 'contributor').vote(id, 'UP');
  }
  await argue('reviewed', 'SUPPORTS', 'bob', 'cy');
  await sees('“In <b>git</b>.” leads.');
  const tops = await region('Options')
    .getByRole('heading', { level: 3 })
    .evaluateAll((all) => all.map((each) => each.getBoundingClientRect().top));
  expect(tops).toEqual([tops[0], tops[0]]);

  await press('Record a decision');
  await dialog.getByRole('radio', { name: /git/ }).check();
  await dialog.getByLabel('Why?').fill('Only engineers write notes.');
  await loseAnswerTo(page, 'Decide');
  await press('Record it');
  await page.getByText('It still holds.').waitFor({ state: 'attached' });
  await submit('Record it');
  expect(await service.cypher('MATCH (d:Decision) RETURN d.rationale AS why')).toHaveLength(1);
  await isAccessible();

  const colleague = await visit(page.url().replace(/^.*?\/question/, '/question'), {
    id: 'bob',
    roles: ['contributor'],
  });
  expect(await colleague.itemsOf('Actions for this question')).toEqual(['Export…']);
  expect(await colleague.button(/^Decide/).count()).toBe(0);

  await argue('support', 'OPPOSES', 'bob', 'cy', 'dee');
  await link('Debates').click();
  await link('Where do notes go?', region('Decisions that need another look')).click();
  await sees('It needs another look.');
  await link('The report of that day').click();
  await sees('Only engineers write notes.', page.getByRole('article'));
  expect(await page.getByRole('article').textContent()).toContain('In <b>git</b>');
  expect(await page.getByRole('article').textContent()).not.toContain('Argument support');
  await isAccessible();
  await colleague.choose('More views', 'Changes');
  for (const text of ['Ann asked a question', 'Ann removed 1 option', 'Why: Only engineers write notes.'])
    await colleague.sees(text);
  await colleague.link('Where do notes go?').first().waitFor();
  await page.emulateMedia({ media: 'print' });
  expect(await page.locator('header, button').filter({ visible: true }).count()).toBe(0);
});
