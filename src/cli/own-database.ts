import { once } from 'node:events';
import { Tokens } from '../access/tokens.js';
import type { Settings } from '../app/settings.js';
import { systemClock } from '../common/time.js';
import type { Embedder } from '../embedding/embedder.js';
import type { Backend } from '../mcp/backend.js';
import { ReceiptSigner } from '../receipts/service/signer.js';
import { CallerAccount } from '../server/limits/accounts.js';
import { createLog } from '../server/logging.js';
import { withGraph } from './with-graph.js';

interface OwnDatabase {
  run: Backend['run'];
  /** Resolves once all that was started has stopped, after `stop`. */
  closed: () => Promise<void>;
}

/** Runs operations with no service, by the same rules. Neo4j is started or found when the first one comes. */
export function ownDatabase(
  settings: Settings,
  embedder: Embedder,
  spaceId: string,
  stop: AbortSignal,
): OwnDatabase {
  let runner: Promise<Backend['run']> | undefined;
  let ended = Promise.resolve();

  async function open(): Promise<Backend['run']> {
    const [{ dependenciesOf }, { localRunner }] = await Promise.all([
      import('../server/server.js'),
      import('../server/mcp-runner.js'),
    ]);
    const [tokens, log] = [
      await Tokens.open(settings, systemClock),
      createLog(settings.logLevel, process.stderr),
    ];
    const account = new CallerAccount(0);
    return new Promise((resolve, reject) => {
      ended = withGraph(settings, stop, async (graph) => {
        const indexer = graph.indexerWith(embedder);
        const services = { embedder, indexer, signer: new ReceiptSigner(settings) };
        const dependencies = dependenciesOf({ graph, services, tokens, log }, settings.admission);
        if (settings.model.enabled)
          indexer.start((error) => log.warn({ err: error }, 'Embeddings are not being made'));
        resolve(
          localRunner(dependencies, async () => {
            const token = await tokens.authenticate(settings.token && `Bearer ${settings.token}`);
            return { spaceId, token, account, ...(await dependencies.authenticator.admit(spaceId, token)) };
          }),
        );
        if (!stop.aborted) await once(stop, 'abort');
        await indexer.stop();
      }).catch(reject);
    });
  }

  return {
    async run(document, variables) {
      // A start that has failed is tried again by the next call.
      runner ??= open().catch((error: unknown) => {
        runner = undefined;
        throw error;
      });
      return (await runner)(document, variables);
    },
    closed: () => ended,
  };
}
