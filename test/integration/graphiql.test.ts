import type { Page } from 'playwright-core';
import { describe, expect, it, type TestContext } from 'vitest';
import { launchBrowser } from '../support/browser.js';
import { useService } from '../support/service.js';

const service = useService();

async function openPage(
  context: TestContext,
  path = '/graphql',
): Promise<{ page: Page; problems: string[] }> {
  const page = await (await launchBrowser(context)).newPage();
  const problems: string[] = [];
  page.on('request', (request) => {
    if (!request.url().startsWith(`${service.url}/`)) problems.push(`Asked for ${request.url()}`);
  });
  // Chromium reports a policy violation or a missing file as an error on the console.
  page.on('console', (message) => {
    if (message.type() === 'error') problems.push(message.text());
  });
  page.on('pageerror', (error) => problems.push(error.message));
  await page.goto(service.url + path);
  return { page, problems };
}

async function signInAsAnn(page: Page): Promise<void> {
  await page.getByText('"Bearer ..."').click();
  await page.keyboard.press('ControlOrMeta+A');
  const token = await service.tokens.sign({ id: 'ann', roles: [] }, 60_000);
  await page.keyboard.insertText(`{ "Authorization": "Bearer ${token}" }`);
  await page.getByText(token).waitFor();
}

/** The beliefs that the opening query lists. One of the two is held, so only its author is shown it. */
async function runQuery(page: Page): Promise<string[]> {
  await service.ann.believe('open');
  await service.ann.believe('held');
  await service.moderator.hold('held');
  await page.locator('.graphiql-execute-button').click();
  const texts = page.locator('.result-window').getByText(/"Belief \w+"/);
  await texts.first().waitFor();
  return (await texts.allInnerTexts()).sort();
}

describe('GraphiQL in a browser', () => {
  it('runs its opening query anonymously, within its policy and its own origin', async (context) => {
    const { page, problems } = await openPage(context);
    await page.getByText('"Bearer ..."').waitFor();
    expect(await runQuery(page)).toEqual(['"Belief open"']);

    await page.getByLabel('Show Documentation Explorer').click();
    await page.locator('.graphiql-doc-explorer').getByText('BeliefVerdict', { exact: true }).waitFor();
    await page.getByLabel('Open settings dialog').click();
    await page.getByRole('dialog').waitFor();
    expect(problems).toEqual([]);
  });

  it('sends a token that replaces the hint', async (context) => {
    const { page } = await openPage(context);
    await signInAsAnn(page);
    expect(await runQuery(page)).toEqual(['"Belief held"', '"Belief open"']);
  });

  it('talks to the space in its address, over its socket too', async (context) => {
    await service.ann.get('mutation { createSpace(id: "team", name: "Team") { id } }');
    const owner = service.in('team').as('ann');
    await owner.believe('ours');
    const { page } = await openPage(context, '/spaces/team/graphql');
    await signInAsAnn(page);
    expect(await runQuery(page)).toEqual(['"Belief ours"']);

    await page.locator('.graphiql-query-editor .CodeMirror').click();
    await page.keyboard.press('ControlOrMeta+A');
    await page.keyboard.insertText('subscription Live { beliefChanged(id: "ours") { belief { text } } }');
    await page.getByRole('tab', { name: 'Live' }).waitFor();
    await page.locator('.graphiql-execute-button').click();
    // Nothing tells when the subscription has begun, so the belief changes until one change is shown.
    let changes = 0;
    await expect
      .poll(
        async () => {
          await owner.argue(`reason${changes++}`, 'SUPPORTS', 'ours');
          return page.locator('.result-window').innerText();
        },
        { interval: 250 },
      )
      .toMatch(/"beliefChanged"[^]*"Belief ours"/);
  });
});

describe('GET /graphql', () => {
  const BROWSER = 'text/html,application/xhtml+xml,*/*;q=0.8';
  const get = (path: string, accept: string): Promise<Response> =>
    fetch(service.url + path, { headers: { accept, 'apollo-require-preflight': 'true' } });

  it('gives a browser the page, under a policy that allows no other host', async () => {
    const { headers } = await get('/graphql', BROWSER);
    expect(headers.get('content-type')).toBe('text/html; charset=utf-8');
    expect(headers.get('content-security-policy')).toMatch(/^default-src 'none'; script-src 'self';/);
    expect(headers.get('vary')?.split(', ')).toContain('Accept');
  });

  it('leaves a query to the API, even from a browser', async () => {
    const response = await get('/graphql?query={__typename}', BROWSER);
    expect(await response.json()).toEqual({ data: { __typename: 'Query' } });
  });

  it.each(['*/*', 'application/json', 'application/graphql-response+json, text/html;q=0.5'])(
    'leaves a client that accepts %s to the API',
    async (accept) => {
      const response = await get('/graphql', accept);
      expect(await response.json()).toMatchObject({ errors: [{ extensions: { code: 'BAD_REQUEST' } }] });
    },
  );

  it.each(['graphiql', 'react', 'react-dom'])('ships the licence of %s', async (name) => {
    expect(await (await get(`/graphiql/${name}.LICENSE.txt`, '*/*')).text()).toContain('MIT License');
  });
});
