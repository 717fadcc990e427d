// The Model Context Protocol over Streamable HTTP. Each request gets a server of its own, so any instance can take any.

import { createMcpHandler } from '@modelcontextprotocol/server';
import type { Request, Response } from 'express';
import { PublicError } from '../common/errors.js';
import { WorkBudget } from '../common/work-budget.js';
import type { Backend } from '../mcp/backend.js';
import { mcpServerFor } from '../mcp/server.js';
import { callerOf, type ServerDependencies } from './dependencies.js';
import { localRunner } from './mcp-runner.js';

/** The request has been authenticated and counted, and its body read. */
export async function answerMcp(
  dependencies: ServerDependencies,
  request: Request,
  response: Response,
): Promise<void> {
  const { authenticator, errors } = dependencies;
  const caller = callerOf(response);
  const admit = async (): Promise<typeof caller> =>
    Object.assign(
      caller,
      { syncedRevision: undefined },
      await authenticator.admit(caller.spaceId, caller.token),
    );
  // Someone who may not read the space gets the status that /graphql would give, and no list of tools.
  await admit();
  // The protocol no longer has batches, and one would count once toward the rate.
  if (Array.isArray(request.body))
    throw new PublicError('BAD_USER_INPUT', 'Send one message in each request.');

  const backend: Backend = {
    run: localRunner(dependencies, admit),
    newBudget: () => new WorkBudget(caller.account),
    report: (error) => void errors.presentAll([error], caller.requestId),
  };
  // The list of tools never changes, so there is nothing to subscribe to, and every answer ends.
  const handler = createMcpHandler(() => mcpServerFor(backend), { maxSubscriptions: 0, keepAliveMs: 0 });
  const headers = Object.entries(request.headers).filter(
    (header): header is [string, string] => typeof header[1] === 'string',
  );
  const answer = await handler.fetch(
    new globalThis.Request('http://localhost/mcp', { method: request.method, headers }),
    {
      parsedBody: request.body,
    },
  );
  const body = await answer.text();
  response.status(answer.status).setHeaders(answer.headers).end(body);
}
