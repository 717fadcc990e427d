import { once } from 'node:events';
import type { Server } from 'node:http';
import type { AddressInfo } from 'node:net';
import { ApolloServer } from '@apollo/server';
import { ApolloServerPluginLandingPageDisabled } from '@apollo/server/plugin/disabled';
import { expressMiddleware } from '@as-integrations/express5';
import express from 'express';
import type { Page } from 'playwright-core';
import { afterAll, beforeAll, describe, expect, it, type TestContext } from 'vitest';
import { copyGraphiql } from '../../scripts/copy-graphiql.js';
import { graphiql } from '../../src/server/pages.js';
import { launchBrowser } from '../support/browser.js';

const apollo = new ApolloServer<{ caller: string }>({
  typeDefs: `
    type Query { beliefs(first: Int): Beliefs }
    type Beliefs { nodes: [Belief] }
    type Belief { text: String, verdict: BeliefVerdict }
    type BeliefVerdict { level: String, standing: Float, summary: String }`,
  resolvers: {
    Query: { beliefs: (_root, _args, { caller }) => ({ nodes: [{ text: `Asked by ${caller}` }] }) },
  },
  introspection: true,
  plugins: [ApolloServerPluginLandingPageDisabled()],
});

let server: Server;
let origin: string;

beforeAll(async () => {
  await Promise.all([copyGraphiql(), apollo.start()]);
  const api = expressMiddleware(apollo, {
    context: async ({ req }) => ({ caller: req.headers.authorization ?? 'nobody' }),
  });
  server = express().use(graphiql()).use('/graphql', express.json(), api).listen(0, '127.0.0.1');
  await once(server, 'listening');
  origin = `http://127.0.0.1:${(server.address() as AddressInfo).port}`;
});

afterAll(async () => {
  server.close();
  await apollo.stop();
});

async function openPage(context: TestContext): Promise<{ page: Page; problems: string[] }> {
  const page = await (await launchBrowser(context)).newPage();
  const problems: string[] = [];
  page.on('request', (request) => {
    if (!request.url().startsWith(`${origin}/`)) problems.push(`Asked for ${request.url()}`);
  });
  // Chromium reports a policy violation or a missing file as an error on the console.
  page.on('console', (message) => {
    if (message.type() === 'error') problems.push(message.text());
  });
  page.on('pageerror', (error) => problems.push(error.message));
  await page.goto(`${origin}/graphql`);
  return { page, problems };
}

async function runQuery(page: Page): Promise<string> {
  await page.locator('.graphiql-execute-button').click();
  return page.locator('.result-window').getByText('Asked by').innerText();
}

describe('GraphiQL in a browser', () => {
  it('runs its opening query anonymously, within its policy and its own origin', async (context) => {
    const { page, problems } = await openPage(context);
    await page.getByText('"Bearer ..."').waitFor();
    expect(await runQuery(page)).toBe('"Asked by nobody"');

    await page.getByLabel('Show Documentation Explorer').click();
    await page.locator('.graphiql-doc-explorer').getByText('BeliefVerdict').waitFor();
    await page.getByLabel('Open settings dialog').click();
    await page.getByRole('dialog').waitFor();
    expect(problems).toEqual([]);
  });

  it('sends a token that replaces the hint', async (context) => {
    const { page } = await openPage(context);
    await page.getByText('"Bearer ..."').click();
    await page.keyboard.press('ControlOrMeta+A');
    await page.keyboard.insertText('{ "Authorization": "Bearer abc" }');
    await page.getByText('"Bearer abc"').waitFor();
    expect(await runQuery(page)).toBe('"Asked by Bearer abc"');
  });
});

describe('GET /graphql', () => {
  const BROWSER = 'text/html,application/xhtml+xml,*/*;q=0.8';
  const get = (path: string, accept: string): Promise<Response> =>
    fetch(origin + path, { headers: { accept, 'apollo-require-preflight': 'true' } });

  it('gives a browser the page, under a policy that allows no other host', async () => {
    const { headers } = await get('/graphql', BROWSER);
    expect(headers.get('content-type')).toBe('text/html; charset=utf-8');
    expect(headers.get('content-security-policy')).toMatch(/^default-src 'none'; script-src 'self';/);
    expect(headers.get('vary')).toBe('Accept');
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
