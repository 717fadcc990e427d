import { beforeEach, expect, test } from 'vitest';
import { loadSeeds } from '../../src/app/seeds.js';
import { argument, belief, range, supports } from '../support/debates.js';
import { eventually, PHONE, startExplorer } from '../support/explorer.js';
import { useModel } from '../support/model.js';
import { exchange, ISSUE, scoresOf } from '../support/receipts.js';
import { useService } from '../support/service.js';

const service = useService();
const { embedder } = useModel();
const start = (context) => startExplorer(context, { clock: service.clock, embedder });

beforeEach(() => loadSeeds(service.graph));

test('a guest on a phone finds a debate, reads it by keyboard, and sees changes live', async (context) => {
  const { visit } = await start(context);
  const { page, go, region, link, sees, isAccessible } = await visit('/', undefined, {
    viewport: PHONE,
    colorScheme: 'dark',
  });
  await sees('Signing in lets you vote');
  await sees('2 pros, 4 cons', region('From car-free-centre.json'));
  await sees('17 reasons in all', region('From car-free-centre.json'));
  await isAccessible();
  await page.getByLabel('Search all debates').fill('private cars');
  await page.keyboard.press('Enter');
  await link(/town centre should be closed/).press('Enter');
  await sees('Moderately Supported 66 of 100', region('Verdict'));
  await sees(
    /^The pros, led by “The air in the centre would be cleaner”, outweigh the cons, led by “People who.*”\.$/,
  );
  await sees('+21.7', region('What each reason is worth'));
  await sees('between 37 and 81', region('How firm it is'));
  await sees('It would rise to 80, Strongly Supported, without', region('How firm it is'));
  await sees('out of date', region('Cons'));
  expect(await page.locator('main').textContent()).not.toMatch(
    /backfires|conclusion|strength|ReasonRank|refuted|weakened/i,
  );

  await link(/Shops would close/, region('Cons')).press('Enter');
  await region('Statement').locator('h2:focus').waitFor();
  await sees('stands at 13', region('Statement'));
  await sees('Moderately Supported 66', page.locator('.pinned'));
  await region('Verdict').getByText('How this is scored').click();
  for (const text of ['Conclusion score 57', 'Strength 60', '+2.4 backfires', 'Rates an argument on its own'])
    await sees(text, region('Verdict'));
  await region('Statement').getByText('How this is scored').click();
  for (const text of ['ReasonRank 39', /Resistance \d/, /Health \d/, 'Refuted by: Takings', 'of 10 factual'])
    await sees(text, region('Statement'));
  await isAccessible();

  const hostile = '<img src=x onerror=alert(1)>';
  await service.ann.argue('live%20id', 'OPPOSES', 'shops-close', {
    text: hostile,
    evidence: [{ id: 'e', title: 'A source' }],
  });
  await service.editByHand('MATCH (e:Evidence {id: "e"}) SET e.url = "javascript:alert(1)"');
  await link(hostile, region('Cons')).click();
  await sees('A source (javascript:alert(1))');
  await service.bob.vote('live%20id', 'UP');
  await sees('Backed by 1 person');
  expect(await page.locator('main img, a[href^="javascript"], main form').count()).toBe(0);
  expect(await page.getByRole('button', { name: /^Vote|^Add|Actions for this statement/ }).count()).toBe(0);

  await service.ann.believe('long', { text: `${'Many words. '.repeat(100)}The end.` });
  await go('/debate?id=long');
  await sees('No reasons yet', region('Verdict'));
  expect(await page.locator('main').textContent()).not.toMatch(/Contested|The end/);
  await page.getByRole('button', { name: 'Read all of it' }).click();
  await sees('The end.');
  await go('/debate?id=nope');
  await sees('There is no such debate');
});

test('a what-if redraws every figure, stores nothing, and is in the address', async (context) => {
  const { visit } = await start(context);
  const { page, region, link, sees, press, isAccessible } = await visit('/debate?id=car-free');
  const stored = await service.snapshot();
  await press('If true: 81', page.getByRole('group', { name: /Private cars cause/ }));
  await sees('Strongly Supported 81', region('Verdict'));
  await sees('stands at 100, was 77', region('Pros'));
  await eventually(() => region('How firm it is').textContent()).not.toContain('between 37 and 81');
  expect(await region('What each reason is worth').textContent()).not.toContain('+21.7');
  await region('Overview').getByRole('img', { name: 'pro, at 100' }).first().waitFor();
  await isAccessible();

  await link(/Shops would close/, region('Cons')).click();
  await press('Left out');
  await sees('left out', region('Cons'));
  const other = await visit(page.url().replace(/^.*?\/debate/, '/debate'));
  await other.sees('is true', other.region('What if'));
  await other.sees('without “Shops would close', other.region('What if'));
  await other.sees('Strongly Supported 81', other.region('Verdict'));

  await link(/Takings in the centre/, region('Cons')).click();
  await sees('Takings in the centre', region('Statement'));
  await press('False');
  await sees('lies beneath a statement that is left out', region('What if'));
  await page.goBack();
  await sees('Strongly Supported 81', region('Verdict'));
  await press('Reset');
  await sees('Moderately Supported 66', region('Verdict'));

  await link(/Buses would run on time/, region('Overview')).click();
  await press('Assume not');
  await sees(/The standing falls by/, region('What if'));
  expect(await service.snapshot()).toEqual(stored);
});

test('the released orders and filters still make one list', async (context) => {
  await service.ann.believe('bare');
  const { page } = await (await start(context)).visit('/?order=HIGHEST_SCORE');
  const verdicts = () => page.locator('main .verdict').allTextContents();
  await eventually(verdicts).toEqual([
    'Strongly Supported 92 of 100',
    'Strongly Supported 92 of 100',
    'Strongly Supported 83 of 100',
    'Moderately Supported 66 of 100',
    'Contested 53 of 100',
    'No reasons yet',
    'Weakly Supported 30 of 100',
    'Likely False 10 of 100',
    'Likely False 9 of 100',
  ]);
  await page.getByLabel('Verdict').selectOption('Likely False');
  await page.getByLabel('Order').selectOption('Least supported');
  await eventually(verdicts).toEqual(['Likely False 9 of 100', 'Likely False 10 of 100']);
});

test('a debate of 3,500 has a readable overview, and a vote among 300 open reasons costs a few requests', async (context) => {
  const targetOf = (n) => (n < 300 ? 'wide' : n < 306 ? 'big' : `n${300 + Math.floor((n - 306) / 4)}`);
  await service.admin.import({
    statements: [
      belief('big'),
      argument('wide'),
      ...range(3_498).map((n) => argument(`n${n}`, { text: `Reason ${n}` })),
    ],
    links: [supports('wide', 'big'), ...range(3_498).map((n) => supports(`n${n}`, targetOf(n)))],
  });
  const { visit } = await start(context);
  const { page, region, link, sees, press, button } = await visit('/debate?id=big', {
    id: 'ann',
    roles: ['contributor'],
  });
  await sees('3,499 reasons in all');
  const cells = region('Overview').getByRole('listitem');
  await cells.first().waitFor();
  const boxes = await cells.evaluateAll((all) => all.map((each) => each.getBoundingClientRect().toJSON()));
  expect(boxes.filter(({ width, height }) => width < 200 || height < 36)).toEqual([]);
  expect(boxes.length).toBeLessThan(80);
  await press(/^Zoom in on the 300 beneath/);
  await link('283 more', region('Overview')).click();

  await press('Show more (288)');
  await press('Show more (88)');
  await eventually(() => region('Pros').locator('.reason').count()).toBe(300);
  const asked = [];
  page.on('request', (request) => asked.push(request.postDataJSON()?.operationName));
  const card = region('Pros').locator('.reason').nth(5);
  const text = await card.getByRole('link').textContent();
  await button('Vote up, 0', card).click();
  await button('Vote up, 1', card).waitFor();
  expect(await card.getByRole('link').textContent()).toBe(text);
  // The overview is the last to be refreshed.
  await eventually(() => asked).toContain('Map');
  expect(asked.length).toBeLessThan(20);
});

test('the page says when the service is away, and catches up when it is back', async (context) => {
  const { visit, expectFailures } = await start(context);
  expectFailures(/ERR_INTERNET_DISCONNECTED/);
  const { page, profile, region, link, sees } = await visit('/debate?id=car-free');
  await link(/Shops would close/, region('Cons')).waitFor();
  await profile.setOffline(true);
  await link(/Shops would close/, region('Cons')).click();
  await sees('The service cannot be reached', page.getByRole('alert'));
  await profile.setOffline(false);
  await sees('stands at 13', region('Statement'));
  await eventually(() => page.getByRole('alert').count()).toBe(0);
});

test('a receipt passes only if it is the one asked for and verifies, and a veto is explained', async (context) => {
  const issue = async (...scores) =>
    (await service.issuer.get(ISSUE, { input: exchange({ scores: scoresOf(...scores) }) })).hash;
  const [good, vetoed] = [await issue(10, 8, 3, 9, 6, 3), await issue(0, 9, 9, 9, 9, 9)];
  const { page, go, sees, isAccessible } = await (
    await start(context)
  ).visit(`/receipt?hash=${good.toUpperCase()}`);
  for (const text of ['PASS 70 of 100', '✓ It verifies', 'violated']) await sees(text);
  await isAccessible();
  await go(`/receipt?hash=${vetoed}`);
  await sees('Vetoed: it scored 0 on consent architecture');

  const swap = 'MATCH (a:Receipt {hash: $vetoed}), (b:Receipt {hash: $good}) SET a.document = b.document';
  await service.editByHand(swap, { good, vetoed });
  await page.reload();
  await sees('What is stored under this hash is another receipt');
  expect(await page.locator('main').textContent()).not.toMatch(/PASS|It verifies/);
  await service.editByHand(
    `MATCH (r:Receipt {hash: $good}) SET r.document = replace(r.document, '"overall":70', '"overall":99')`,
    { good },
  );
  await go(`/receipt?hash=${good}`);
  await sees('It does not verify');
  expect(await page.locator('main').textContent()).not.toContain('PASS');
});

test('a scan can be tried again, keeps its text on Back, and lists all that it found', async (context) => {
  const { visit, expectFailures } = await start(context);
  expectFailures(/ERR_FAILED/);
  const { page, link, region, sees, press, isAccessible } = await visit('/scan');
  await sees('It reads only English');
  const text = range(12)
    .map((n) => `Pump ${n} moves ${40 + n} litres a minute at a head of 12 metres.`)
    .join('\n');
  await page.getByLabel('Text').fill(text);
  await page.route('**/graphql', (route) => route.abort(), { times: 1 });
  await press('Scan');
  await sees('cannot be reached');
  await press('Scan');
  await sees('12 sentences, on scales from 0 to 10');
  await press('Show the other 2', region('Tensions (12)'));
  await isAccessible();
  await link('Debates').click();
  await page.goBack();
  await sees('Tensions (12)');
  expect(await page.getByLabel('Text').inputValue()).toBe(text);
});
