import { AxeBuilder } from '@axe-core/playwright';
import { writeXlsx } from 'hucre/xlsx';
import { beforeEach, expect, onTestFinished, test } from 'vitest';
import { loadSeeds } from '../../src/app/seeds.js';
import { launchBrowser } from '../support/browser.js';
import { useModel } from '../support/model.js';
import { exchange, ISSUE, scoresOf } from '../support/receipts.js';
import { startInstance, useService } from '../support/service.js';

const service = useService();
const model = useModel();

beforeEach(() => loadSeeds(service.graph));

/** A page on an instance with the model. It must not fail, break its policy or ask another host. */
async function open(context, path, viewer, viewport) {
  const browser = await launchBrowser(context);
  const instance = await startInstance({ clock: service.clock, embedder: model.embedder });
  const page = await (await browser.newContext({ viewport })).newPage();
  const faults = [];
  page.on('pageerror', ({ message }) => faults.push(message));
  page.on('console', (entry) => entry.type() === 'error' && faults.push(entry.text()));
  page.on('request', (request) => request.url().startsWith(instance.url) || faults.push(request.url()));
  onTestFinished(async () => {
    await page.close();
    await instance.stop();
    expect(faults).toEqual([]);
  });
  const go = (address) => page.goto(instance.url + address);
  await go(path + (viewer ? `#token=${await service.tokens.sign(viewer, 60_000)}` : ''));
  return {
    page,
    faults,
    indexer: instance.indexer,
    go,
    region: (name) => page.getByRole('region', { name, exact: true }),
    sees: (text, within = page) => within.getByText(text).first().waitFor(),
    async isAccessible() {
      const { violations } = await new AxeBuilder({ page }).analyze();
      expect(violations.map(({ id, nodes }) => `${id}: ${nodes[0].html}`)).toEqual([]);
      expect(await page.evaluate('document.documentElement.scrollWidth <= innerWidth')).toBe(true);
    },
  };
}

test('a reader on a phone finds a debate, opens it by keyboard, asks what if, and sees changes live', async (context) => {
  const { page, go, region, sees, isAccessible } = await open(context, '/?order=MOST_CONTESTED', undefined, {
    width: 375,
    height: 700,
  });
  await sees('The town centre should be closed');
  await isAccessible();
  await page.getByLabel('Words').fill('private cars');
  await page.keyboard.press('Enter');
  await page.getByRole('link', { name: /town centre should be closed/ }).press('Enter');
  await sees('Moderately Supported standing 66', region('Verdict'));
  await sees('◆ crux', region('Map'));

  await region('Map')
    .getByRole('button', { name: /Shops would close/ })
    .press('Enter');
  await region('Map')
    .getByRole('link', { name: /Takings in the centre/ })
    .press('Enter');
  await sees('Shops would close', page.getByRole('navigation', { name: 'Breadcrumbs' }));
  const stored = await service.snapshot();
  await page.getByRole('button', { name: 'Switch off' }).press('Space');
  await sees('Moderately Supported standing 66', region('What if'));
  await sees('The standing falls by 0.63', region('What if'));
  expect(await service.snapshot()).toEqual(stored);
  await page.getByRole('button', { name: 'Show on the map' }).press('Enter');
  await region('Map').locator('.chosen a:focus').waitFor();
  await sees('Wise', region('Statement'));
  await isAccessible();

  const hostile = '<img src=x onerror=alert(1)>';
  await service.ann.argue('live%20id', 'OPPOSES', 'car-free', {
    text: hostile,
    evidence: [{ id: 'e', title: 'A source' }],
  });
  await service.cypher('MATCH (e:Evidence {id: "e"}) SET e.url = "javascript:alert(1)"');
  await region('Map').getByRole('link', { name: hostile }).click();
  await service.bob.vote('live%20id', 'UP');
  await page.getByRole('img', { name: 'Standing over time' }).waitFor();
  await page.reload();
  await sees('A source (javascript:alert(1))');
  expect(await page.locator('main img, a[href^="javascript"], main form').count()).toBe(0);
  expect(await page.locator('summary').allTextContents()).toEqual([
    'How this is scored',
    'How this is scored',
  ]);

  await service.ann.believe('nested');
  await service.ann.argue('deep', 'SUPPORTS', 'nested');
  await service.ann.link('nested', 'SUPPORTS', 'takings-rose');
  await go('/debate?id=car-free&statement=deep');
  await sees('Argument deep', region('Map'));
  const crumbs = page.getByRole('navigation', { name: 'Breadcrumbs' }).getByRole('link');
  expect((await crumbs.allTextContents()).map((text) => text.slice(0, 10))).toEqual([
    'A car-free',
    'Shops woul',
    'Takings in',
    'Belief nes',
  ]);
});

test('the list has one verdict for each belief, and orders and filters by standing', async (context) => {
  await service.ann.believe('bare');
  const { page, sees, isAccessible } = await open(context, '/?order=HIGHEST_SCORE');
  await sees('No reasons yet');
  const verdicts = () => page.locator('main li p').allTextContents();
  await expect
    .poll(verdicts)
    .toEqual([
      'Strongly Supported standing 92 of 100',
      'Strongly Supported standing 92 of 100',
      'Strongly Supported standing 83 of 100',
      'Moderately Supported standing 66 of 100',
      'Contested standing 53 of 100',
      'No reasons yet',
      'Weakly Supported standing 30 of 100',
      'Likely False standing 10 of 100',
      'Likely False standing 9 of 100',
    ]);
  // By its conclusion score, the car-free centre is contested.
  await page.getByLabel('Verdict').selectOption('Contested');
  await expect.poll(verdicts).toEqual(['Contested standing 53 of 100']);
  await page.getByLabel('Verdict').selectOption('Likely False');
  await page.getByRole('link', { name: 'Lowest standing' }).click();
  await sees('With three replicas', page.getByRole('listitem').first());
  await expect.poll(verdicts).toEqual(['Likely False standing 9 of 100', 'Likely False standing 10 of 100']);
  await isAccessible();
});

test('a debate is explained by standing, with the other scores one step away', async (context) => {
  const { page, region, sees, isAccessible } = await open(
    context,
    '/debate?id=car-free&statement=shops-close',
  );
  await sees('The main reason for it is “The air in the centre', region('Verdict'));
  await sees('+21.7 The air in the centre', region('What each reason is worth'));
  await sees('between 37 and 81', region('How firm it is'));
  await sees('It would rise to 80, Strongly Supported, without', region('How firm it is'));
  await sees('Standing 13 of 100, and 1 person backs it', region('Statement'));
  await sees('out of date', region('Map'));
  const standings = await region('Map')
    .getByText(/^standing/)
    .allTextContents();
  expect(standings.map((text) => Number(text.split(' ')[1]))).toEqual([66, 77, 67, 61, 29, 29, 13]);
  expect(await page.locator('main').textContent()).not.toMatch(
    /backfires|conclusion|strength|ReasonRank|refuted|weakened/i,
  );

  await region('Verdict').getByText('How this is scored').click();
  for (const text of [
    'Conclusion score 57',
    'Strength 60',
    '2 for (1 active, 1 conditional)',
    '+2.4 backfires',
  ])
    await sees(text, region('Verdict'));
  expect(await region('Verdict').textContent()).not.toContain('Contested');
  await region('Statement').getByText('How this is scored').click();
  for (const text of [
    'ReasonRank 39',
    /Evidence \d/,
    /Resistance \d/,
    /position \d/,
    /consensus \d/,
    'Refuted by: Takings',
  ])
    await sees(text, region('Statement'));
  await isAccessible();

  const crux = region('What it hangs on').getByRole('listitem').filter({ hasText: 'Private cars cause' });
  await sees('50 if false, 81 if true', crux);
  await crux.getByRole('button', { name: 'Suppose true' }).click();
  await sees('Strongly Supported standing 81', region('What if'));
  await crux.getByRole('button', { name: 'Suppose false' }).click();
  await sees('Contested standing 50', region('What if'));
  await region('Map')
    .getByRole('link', { name: /The air in the centre/ })
    .click();
  await sees('standing 45 premise', region('Pros'));
  await page.getByRole('button', { name: 'Switch off' }).click();
  await sees('lies beneath one that is switched off', region('What if'));
  expect(await page.getByRole('alert').count()).toBe(0);
});

test('a belief has no verdict without reasons, and its links and sources say how they count', async (context) => {
  await service.ann.believe('bare');
  const { page, go, region, sees, isAccessible } = await open(context, '/debate?id=bare', {
    id: 'ann',
    roles: ['contributor'],
  });
  await sees('No reasons yet', region('Verdict'));
  await sees('no reasons yet', region('Map'));
  expect(await page.locator('main').textContent()).not.toMatch(/Contested|standing/);

  await service.ann.argue('mine', 'SUPPORTS', 'bare', {
    evidence: [{ title: 'A source' }, { title: 'a  SOURCE' }],
  });
  await sees('Contested standing 53', region('Verdict'));
  await sees('last went from 50 to 53', region('History'));
  await region('Pros').getByRole('link', { name: 'Argument mine' }).click();
  await sees('nobody backs it yet', region('Statement'));
  expect(await page.getByText('so it does not count').count()).toBe(1);
  await page.getByRole('button', { name: 'Switch off' }).click();
  await sees('No reasons yet', region('What if'));
  await page.getByRole('button', { name: 'Reset' }).click();

  await page.getByText('Add an argument').click();
  await page.getByLabel('Your argument').fill('It rains.');
  await page.getByRole('radio', { name: /premise/ }).check();
  await page.getByRole('button', { name: 'Post' }).click();
  await sees('It rains. standing 50 premise', region('Pros'));
  await service.bob.link('permits', 'OPPOSES', 'mine');
  await sees('unconfirmed link', region('Cons'));
  await region('Map')
    .getByRole('button', { name: /Argument mine/ })
    .click();
  for (const tag of ['premise', 'unconfirmed link']) await sees(tag, region('Map'));
  await isAccessible();

  await region('Cons')
    .getByRole('link', { name: /Permit holders/ })
    .click();
  await sees('unconfirmed link to Argument mine', region('Statement'));
  await page.getByText('Add an argument').click();
  expect(await page.getByRole('radio').count()).toBe(2);

  // As an earlier release wrote it.
  await service.editByHand('MATCH (entry:ScoreChange {standing: 50.0}) REMOVE entry.standing');
  await go('/debate?id=bare');
  await sees('No change of its standing', region('History'));
});

test('an admin imports a file, takes part, holds and releases', async (context) => {
  const { page, indexer, region, sees, isAccessible } = await open(context, '/', {
    id: 'me',
    roles: ['admin'],
  });
  const upload = (text, name = 'tea.argdown') =>
    page
      .getByLabel(/Drop a/)
      .setInputFiles({ name, mimeType: 'text/plain', buffer: Buffer.from(text, 'utf16le') });
  await upload('\uFEFF{');
  await sees('Line 1', page.getByRole('alert'));
  await upload('\uFEFFTea,Water\nTea,Leaves\n', 'tea.csv');
  await page.getByRole('button', { name: 'The second column is the prerequisite' }).click();
  await sees('tea.csv: 5 created');
  await upload(
    '\uFEFF[Tea]: Thé is best.\n  + Tea calms people down. {conditions: [{text: It is hot, validity: 10}]}\n',
  );
  await sees('tea.argdown: 2 created');
  const asked = page.waitForEvent('dialog');
  await upload('\uFEFF[Other]: Another debate.');
  expect((await asked).message()).toContain('This removes 2');
  await (await asked).dismiss();
  expect(page.url()).not.toContain('token');
  await page.getByRole('link', { name: 'Thé is best.' }).click();

  indexer.start(console.error);
  await expect.poll(() => indexer.backlogSize(), { timeout: 60_000 }).toBe(0);
  await page.getByText('Add an argument').click();
  await page.getByLabel('Your argument').fill('Tea makes people calm down.');
  await sees('Has this been said?');
  await page.getByLabel('Your argument').fill('It stains.');
  await page.getByRole('radio', { name: 'Against' }).check();
  await page.getByRole('button', { name: 'Post' }).click();
  await region('Cons').getByRole('link', { name: 'It stains.' }).click();
  await page.getByRole('button', { name: 'Up 0' }).click();
  await page.getByRole('button', { name: 'Up 1', pressed: true }).waitFor();
  await page.getByText('Add evidence').click();
  await page.getByLabel('Source').fill('My cup');
  await page.getByRole('button', { name: 'Add', exact: true }).click();
  await sees('My cup quality 50');
  await page.getByText('Hold it').click();
  await isAccessible();
  await page.getByRole('button', { name: 'Hold', exact: true }).click();
  await sees('Contested standing 52', region('Verdict'));

  await region('Map')
    .getByRole('link', { name: /Tea calms/ })
    .click();
  await page.getByRole('button', { name: 'Assume true' }).click();
  await sees(/The standing falls by 2\.\d\d/, region('What if'));
  await sees('Contested standing 50', region('What if'));
  await page.getByRole('link', { name: 'Held', exact: true }).click();
  await page.getByRole('button', { name: 'Release' }).click();
  await sees('Nothing that you may see is held');
});

test('a teacher drops a workbook, is told of each bad row, and drops it again', async (context) => {
  const { page, sees } = await open(context, '/', { id: 'teacher', roles: ['verifier'] });
  async function upload(...pupils) {
    const workbook = await writeXlsx({
      sheets: [{ name: '7B', rows: [['Pupil', 'Ratios /10'], ...pupils] }],
    });
    await page
      .getByLabel(/Drop a/)
      .setInputFiles({ name: '7b.xlsx', mimeType: 'application/zip', buffer: Buffer.from(workbook) });
  }
  await upload(['Ann', 19], ['Ben', 'good']);
  await sees(/Line 2: Ratios: "19" is above its maximum/, page.getByRole('alert'));
  expect(await page.getByRole('alert').innerText()).toMatch(/\nLine 3: Ratios: "good" is not a mark/);
  await upload(['Ann', 9], ['Ben', 4]);
  await sees('7b.xlsx: 2 created');
  await sees(/New people \(Ann, Ben\)/);
});

test('trust, a receipt and a scan each have their view', async (context) => {
  const { page, go, region, sees, isAccessible } = await open(context, '/trust', {
    id: 'example-reader-2',
    roles: [],
  });
  await sees(/^verified 0\.\d\d$/, region('Concepts'));
  await page.getByRole('link', { name: /Controlled trials/ }).click();
  await sees('Sampling', region('Learning path'));
  expect(
    await region('Concepts')
      .getByRole('link', { name: /Correlation/ })
      .count(),
  ).toBe(0);
  await isAccessible();
  await go('/trust?person=example-reader-1');
  await sees('private', page.getByRole('alert'));

  const { hash } = await service.issuer.get(ISSUE, {
    input: exchange({ scores: scoresOf(10, 8, 3, 9, 6, 3) }),
  });
  await go(`/receipt?hash=${hash}`);
  for (const text of ['70/100 PASS', '✓ It verifies', '3/10 violated']) await sees(text);
  await isAccessible();

  await go('/scan');
  await page.getByLabel('Text').fill('The pump moves 40 litres a minute at a head of 12 metres.');
  await page.getByRole('button', { name: 'Scan' }).click();
  await sees('Tensions (1)');
  await isAccessible();
  await go('/debate?id=nope');
  await sees('There is no such debate');
});

test('an invitation leads into a private space, and the explorer stays there', async (context) => {
  const name = '<i>Tea</i> team';
  await service.ann.get('mutation ($name: String!) { createSpace(id: "team", name: $name) { id } }', {
    name,
  });
  const owner = service.in('team').as('ann');
  await owner.believe('car-free', { text: 'Only the team sees this' });
  const invite = async (more = '') =>
    (await owner.get(`mutation { createSpaceInvitation(roles: ["contributor"] ${more}) { code } }`)).code;
  const code = await invite();

  const { page, faults, go, region, sees, isAccessible } = await open(context, '/spaces/team/');
  const [header, join] = [page.getByRole('banner'), page.getByRole('button', { name: 'Join' })];
  await sees('This space is private, or does not exist');
  await sees('ask one of its admins for an invitation link');
  await isAccessible();

  await go(`/spaces/team/#invitation=${code}`);
  await join.click();
  await sees('Write your name first');
  expect(page.url()).not.toContain(code);
  await isAccessible();
  await page.getByLabel('Your name').fill('Cleo');
  await join.click();
  await sees(name, header);
  await sees('Cleo', header);
  await page.getByLabel('Verdict').selectOption({ index: 1 });
  expect(page.url()).toContain('/spaces/team/?verdict=');
  await page.getByRole('link', { name: 'Beliefs' }).click();
  await page.getByRole('link', { name: 'Only the team sees this' }).click();
  await sees('No reasons yet', region('Verdict'));
  // Nothing tells when the subscription has begun, so the debate changes until one change is shown.
  let changes = 0;
  const changeAndRead = () =>
    owner.argue(`live${changes++}`, 'SUPPORTS', 'car-free').then(() => region('Map').innerText());
  await expect.poll(changeAndRead, { timeout: 20_000, interval: 500 }).toContain('Argument live');
  const links = await page.locator('a').evaluateAll((all) => all.map((each) => each.getAttribute('href')));
  expect(links).toContain('/spaces/team/graphql');
  expect(links.filter((link) => !link.startsWith('/spaces/team/'))).toEqual([]);

  // The confined token is not used elsewhere, and the ordinary one does not displace it.
  await go('/');
  await page
    .getByLabel('Token')
    .fill(await service.tokens.sign({ id: 'dan', name: 'Dan', roles: [] }, 60_000));
  await page.getByRole('button', { name: 'Sign in' }).click();
  await sees('Dan', header);
  await go(`/spaces/team/#invitation=${code}`);
  await join.click();
  await sees('This invitation does not work');
  await page.getByRole('button', { name: 'Go on without it' }).click();
  await sees('Cleo', header);
  const warning = page
    .waitForEvent('dialog')
    .then(async (dialog) => (await dialog.accept(), dialog.message()));
  await page.getByRole('button', { name: 'Sign out' }).click();
  expect(await warning).toContain('you will need a new link');
  await sees('This space is private');

  // Someone who is signed in joins as themselves, and keeps their token when signed in as another.
  await go(`/spaces/team/#invitation=${await invite()}`);
  await sees('You are signed in');
  await join.click();
  await sees('Dan', header);
  await go(`/spaces/team/#invitation=${await invite('personId: "pupil"')}`);
  await join.click();
  await sees('pupil', header);
  await go('/');
  await sees('Dan', header);

  // Chromium logs each refusal of the private space.
  expect(new Set(faults.splice(0))).toEqual(new Set([expect.stringContaining('status of 404')]));
});
