import { once } from 'node:events';
import { setFlagsFromString } from 'node:v8';
import { Tokens } from '../../access/tokens.js';
import { loadSeeds } from '../../app/seeds.js';
import { readSettings, type Settings } from '../../app/settings.js';
import { packagePath } from '../../common/package-path.js';
import { plural } from '../../common/text.js';
import { DAY_MS, systemClock } from '../../common/time.js';
import { openEmbedder } from '../../embedding/queued-embedder.js';
import type { ProvidedNeo4j } from '../../local-neo4j/provide.js';
import { ReceiptSigner } from '../../receipts/service/signer.js';
import { createLog } from '../../server/logging.js';
import { checkEndpoint, startServer } from '../../server/server.js';
import { print, stopSignal, tell } from '../terminal.js';
import { withGraph } from '../with-graph.js';

const SAFE_SECRET_BYTES = 32;

/** Only for trying it out on one's own machine: elsewhere the output is a log, and must not hold a token. */
async function signInFragment(tokens: Tokens, { host, jwksUrl }: Settings): Promise<string> {
  if (jwksUrl || !['127.0.0.1', '::1', 'localhost'].includes(host)) return '';
  return `#token=${await tokens.sign({ id: 'me', roles: ['admin'] }, 30 * DAY_MS)}`;
}

function welcome(
  url: string,
  fragment: string,
  { jwksUrl, admission }: Settings,
  { address, browserUrl, passwordFile }: ProvidedNeo4j,
): string {
  const password = passwordFile ? `the password in ${passwordFile}` : 'the password in NEO4J_PASSWORD';
  // Under `npm start` the command is not on the user's path.
  const command = process.env.npm_lifecycle_event ? 'npx reasongraph' : 'reasongraph';
  return [
    'Reasongraph is ready.',
    `  Explorer       ${url}/${fragment}`,
    `  GraphQL        ${url}/graphql`,
    `  MCP            ${url}/mcp`,
    `  Neo4j Browser  ${browserUrl ?? 'your own'}`,
    `                 connect to ${address.uri} as ${address.username}, with ${password}`,
    `                 its style sheet and saved queries are in ${packagePath('cypher/browser')}`,
    `  A token        ${jwksUrl ? 'comes from your identity provider' : `${command} token --person me --role admin`}`,
    `                 send it as the header "Authorization: Bearer <token>"${admission.requireToken ? '' : '; reading needs none'}`,
  ].join('\n');
}

export async function run({ demo }: { demo?: boolean }): Promise<void> {
  // V8 would let the heap grow to four times what is alive, and the cache is alive.
  setFlagsFromString('--heap-growing-percent=50');
  const stop = stopSignal();
  const settings = readSettings(process.env);
  const log = createLog(settings.logLevel, process.stderr);
  if (settings.jwtSecret && Buffer.byteLength(settings.jwtSecret) < SAFE_SECRET_BYTES)
    log.warn(
      `REASONGRAPH_JWT_SECRET has under ${SAFE_SECRET_BYTES} bytes, so it may be guessed from a token`,
    );
  await checkEndpoint(settings);
  const tokens = await Tokens.open(settings, systemClock);

  await withGraph(settings, stop, async (graph, neo4j) => {
    if (demo) tell('Loading the examples, if the database is empty…');
    const seeded = demo ? await loadSeeds(graph) : 0;
    if (seeded > 0) tell(`Loaded ${plural(seeded, 'example debate')}.`);
    const embedder = openEmbedder(settings.model, (message) => log.info(message));
    const indexer = graph.indexerWith(embedder);
    const server = await startServer(settings, {
      graph,
      services: { embedder, indexer, signer: new ReceiptSigner(settings) },
      tokens,
      log,
    });
    if (settings.model.enabled)
      indexer.start((error) =>
        log.warn({ err: error }, 'Embeddings are not being made, and will be tried again'),
      );
    print(welcome(server.url, demo ? await signInFragment(tokens, settings) : '', settings, neo4j));
    if (!stop.aborted) await once(stop, 'abort');
    tell('Stopping…');
    await server.stop();
    await Promise.all([indexer.stop(), embedder.close()]);
  });
}
