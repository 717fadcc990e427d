import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { type Browser, chromium } from 'playwright-core';
import type { TestContext } from 'vitest';

const NAMES = [
  'chromium',
  'chromium-browser',
  'google-chrome',
  'google-chrome-stable',
  'chrome',
  'chrome.exe',
];

// Without these, Chromium calls its maker's hosts at every start.
const QUIET_FLAGS = [
  '--disable-gpu',
  '--disable-quic',
  '--no-first-run',
  '--disable-background-networking',
  '--disable-component-update',
  '--disable-sync',
];

function findBrowser(): string | undefined {
  if (process.env.CHROME_BIN) return process.env.CHROME_BIN;
  const folders = (process.env.PATH ?? '').split(delimiter).filter(Boolean);
  return NAMES.flatMap((name) => folders.map((folder) => join(folder, name))).find((path) =>
    existsSync(path),
  );
}

let launching: Promise<Browser> | undefined;

/**
 * A headless browser, which ends with the process. Its pages close with the test. With none installed the test is
 * skipped, or fails in CI.
 */
export async function launchBrowser(context: TestContext): Promise<Browser> {
  const executablePath = findBrowser();
  if (!executablePath) {
    const reason = 'No Chromium or Chrome is on PATH. Install one, or set CHROME_BIN.';
    if (process.env.CI === 'true') throw new Error(reason);
    return context.skip(reason);
  }
  const browser = await (launching ??= chromium.launch({ executablePath, args: QUIET_FLAGS }));
  context.onTestFinished(async () => {
    for (const each of browser.contexts()) await each.close();
  });
  return browser;
}
