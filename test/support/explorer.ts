import { AxeBuilder } from '@axe-core/playwright';
import { expect, onTestFinished } from 'vitest';
import { launchBrowser } from './browser.js';
import { startInstance } from './service.js';

export const PHONE = { width: 390, height: 800 };

const DAY_MS = 86_400_000;
/** How long a page may take on a busy machine. */
const PATIENCE_MS = 90_000;

function controlsOf(page, url) {
  const button = (name, within = page) =>
    within.getByRole('button', { name, exact: typeof name === 'string' });
  // A tab in the background draws once a second, and a click waits for several frames.
  const press = (name, within) => page.bringToFront().then(() => button(name, within).click());
  return {
    page,
    button,
    dialog: page.getByRole('dialog').last(),
    go: (address) => page.goto(url + address),
    region: (name) => page.getByRole('region', { name, exact: true }),
    link: (name, within = page) => within.getByRole('link', { name }),
    sees: (text, within = page) => within.getByText(text).first().waitFor(),
    press,
    /** Presses the button, and waits for its dialog to have done its work. */
    async submit(name) {
      const dialog = await page.getByRole('dialog').last().elementHandle();
      await button(name, page.getByRole('dialog').last()).click();
      await dialog.waitForElementState('hidden');
    },
    async choose(menu, item) {
      await press(menu);
      await page.getByRole('menuitem', { name: item }).click();
      await page.getByRole('menu').waitFor({ state: 'detached' });
    },
    async itemsOf(menu) {
      await press(menu);
      await page.getByRole('menu').waitFor();
      const items = await page.getByRole('menuitem').allTextContents();
      await page.keyboard.press('Escape');
      await page.getByRole('menu').waitFor({ state: 'detached' });
      return items;
    },
    upload: (files) =>
      page.getByLabel(/Drop files/).setInputFiles(
        Object.entries(files).map(([name, bytes]) => ({
          name,
          mimeType: 'text/plain',
          buffer: Buffer.from(bytes),
        })),
      ),
    async isAccessible() {
      await expect.poll(() => page.locator('[aria-busy=true]').count(), { timeout: PATIENCE_MS }).toBe(0);
      const { violations } = await new AxeBuilder({ page }).analyze();
      expect(violations.map(({ id, nodes }) => `${id}: ${nodes[0].html}`)).toEqual([]);
      expect(await page.evaluate('document.documentElement.scrollWidth <= innerWidth')).toBe(true);
    },
  };
}

/**
 * An instance and a browser. No page may fail, break its policy or ask a host other than `origins`. A request that
 * fails is a fault too, unless the test has said `expectFailures`.
 */
export async function startExplorer(context, instanceOptions, origins = []) {
  const [browser, instance] = await Promise.all([launchBrowser(context), startInstance(instanceOptions)]);
  const faults = [];
  let failure = /^$/;
  onTestFinished(async () => {
    for (const each of browser.contexts()) await each.close();
    await instance.stop();
    expect(faults.filter((fault) => !failure.test(fault))).toEqual([]);
  });

  async function openTab(profile, path) {
    const page = await profile.newPage();
    page.on('pageerror', ({ message }) => faults.push(message));
    page.on('console', (entry) => entry.type() === 'error' && faults.push(entry.text()));
    page.on('request', (request) => {
      if (![instance.url, ...origins].includes(new URL(request.url()).origin)) faults.push(request.url());
    });
    await page.goto(instance.url + path);
    return { ...controlsOf(page, instance.url), profile, openTab: (address) => openTab(profile, address) };
  }

  return {
    instance,
    expectFailures: (pattern) => (failure = pattern),
    /** Each visitor has a profile of their own. */
    async visit(path, viewer, options) {
      const fragment = viewer ? `#token=${await instance.tokens.sign(viewer, 400 * DAY_MS)}` : '';
      const profile = await browser.newContext(options);
      profile.setDefaultTimeout(PATIENCE_MS);
      return openTab(profile, path + fragment);
    },
  };
}

export const eventually = (read) => expect.poll(read, { timeout: PATIENCE_MS, interval: 200 });
