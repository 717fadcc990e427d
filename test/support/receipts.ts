import { once } from 'node:events';
import { createServer } from 'node:http';
import { json } from 'node:stream/consumers';
import { onTestFinished } from 'vitest';
import { PRINCIPLES } from '../../src/receipts/core/principles.js';

/** The six scores of an input, in the order of the principles. */
export const scoresOf = (...figures) =>
  Object.fromEntries(Object.values(PRINCIPLES).map(({ field }, n) => [field, figures[n]]));

export const PASSING = scoresOf(8, 7, 8, 9, 8, 8);
export const ISSUE = 'mutation ($input: ReceiptInput!) { issueReceipt(input: $input) { hash document } }';
export const exchange = (fields) => ({
  sessionId: 's',
  prompt: 'Why?',
  response: 'Because.',
  scores: PASSING,
  ...fields,
});

/** A finished, refused or cut-off answer in each provider's wire format. */
export const ANSWERS = {
  anthropic: (text, end = 'done') => ({
    type: 'message',
    role: 'assistant',
    content: [{ type: 'text', text }],
    stop_reason: { done: 'end_turn', refused: 'refusal', cut: 'max_tokens' }[end],
  }),
  openai: (text, end = 'done') => ({
    object: 'chat.completion',
    choices: [
      {
        finish_reason: end === 'cut' ? 'length' : 'stop',
        message: { role: 'assistant', content: text, refusal: end === 'refused' ? 'No.' : null },
      },
    ],
  }),
};

/** A judge on loopback, until the test ends. `answer` returns a body, or writes to the response itself. */
export async function fakeJudge(provider, answer, timeoutMs = 60_000) {
  const requests = [];
  const server = createServer(async (request, response) => {
    requests.push({ path: request.url, headers: request.headers, body: await json(request) });
    response.setHeader('content-type', 'application/json');
    const body = answer(response, requests.length);
    if (body?.constructor === Object) response.end(JSON.stringify(body));
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => server.close().closeAllConnections());
  const url = `http://127.0.0.1:${server.address().port}`;
  return {
    requests,
    settings: { provider, model: 'a-model', url, apiKey: 'a-key', timeoutMs, maxTokens: 4096 },
  };
}
