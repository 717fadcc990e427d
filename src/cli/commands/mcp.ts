import { once } from 'node:events';
import { serveStdio } from '@modelcontextprotocol/server/stdio';
import { readSettings, type Settings } from '../../app/settings.js';
import { WorkBudget } from '../../common/work-budget.js';
import { DEFAULT_SPACE } from '../../db/space.js';
import { openEmbedder } from '../../embedding/queued-embedder.js';
import type { Backend } from '../../mcp/backend.js';
import { endpointOf, remoteRunner } from '../../mcp/remote.js';
import { mcpServerFor } from '../../mcp/server.js';
import { ownDatabase } from '../own-database.js';
import { stopSignal, tell } from '../terminal.js';

type Source = Pick<Backend, 'run' | 'embedder'> & { closed?: () => Promise<void> };

function ownSource(settings: Settings, spaceId: string, stop: AbortSignal): Source {
  const embedder = openEmbedder(settings.model, tell);
  const database = ownDatabase(settings, embedder, spaceId, stop);
  return { run: database.run, embedder, closed: () => database.closed().then(() => embedder.close()) };
}

/** Standard output is the protocol's, so nothing else may be printed there. */
export async function run({ url, space }: { url?: string; space?: string }): Promise<void> {
  const settings = readSettings(process.env);
  // A client ends a server by closing its input.
  const inputEnded = new AbortController();
  process.stdin.once('end', () => inputEnded.abort());
  const stop = AbortSignal.any([stopSignal(), inputEnded.signal]);

  const { closed, ...source }: Source = url
    ? { run: remoteRunner(endpointOf(url, space), settings.token) }
    : ownSource(settings, space ?? DEFAULT_SPACE.id, stop);
  const backend: Backend = {
    ...source,
    newBudget: () => new WorkBudget(),
    report: (error) => tell(error instanceof Error ? (error.stack ?? error.message) : String(error)),
  };
  const server = serveStdio(() => mcpServerFor(backend));
  if (!stop.aborted) await once(stop, 'abort');
  await server.close();
  await closed?.();
}
