import { AxeBuilder } from '@axe-core/playwright';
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
  await sees('Strength 79');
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
  await sees('Strength 69', region('What if'));
  await sees('the strength falls by 9.44', region('What if'));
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
  await page.getByRole('img', { name: 'Both scores over time' }).waitFor();
  await page.reload();
  await sees('A source (javascript:alert(1))');
  expect(await page.locator('main img, a[href^="javascript"], summary').count()).toBe(0);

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
  await sees('Strength 57');

  await region('Map')
    .getByRole('link', { name: /Tea calms/ })
    .click();
  await page.getByRole('button', { name: 'Assume true' }).click();
  await sees('Conclusion 5 Likely False', region('What if'));
  await page.getByRole('link', { name: 'Held', exact: true }).click();
  await page.getByRole('button', { name: 'Release' }).click();
  await sees('Nothing that you may see is held');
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
