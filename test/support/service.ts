import neo4j from 'neo4j-driver';
import { afterAll, beforeAll, beforeEach, expect, inject } from 'vitest';
import { Tokens } from '../../src/access/tokens.js';
import { OPERATOR } from '../../src/access/viewer.js';
import { Graph } from '../../src/app/graph.js';
import { readSettings } from '../../src/app/settings.js';
import { verifyScores } from '../../src/debate/upkeep/verify.js';
import { openEmbedder } from '../../src/embedding/queued-embedder.js';
import { ReceiptSigner } from '../../src/receipts/service/signer.js';
import { createLog } from '../../src/server/logging.js';
import { startServer } from '../../src/server/server.js';
import { clientOf } from './client.js';

export const SECRET = 'a secret that only the tests use';
export const START = new Date('2026-06-01T00:00:00Z');
export const address = inject('neo4j');

const NO_MODEL = openEmbedder(readSettings({ REASONGRAPH_MODEL: 'off' }).model, console.error);
/** These run once a minute, whatever a test is counting. */
const HOUSEKEEPING = /\/(spacesDue|spacesBeingDeleted|spacesWithExpired)$/;
const DAY_MS = 86_400_000;
const CENTURY_MS = 36_500 * DAY_MS;

/** One instance of the service, in this process, on a port of its own. */
export async function startInstance({
  clock,
  neo4jAddress = address,
  writeTimeoutMs = 60_000,
  embedder = NO_MODEL,
  receiptKey = '1'.repeat(64),
  judge,
  variables,
}) {
  const settings = readSettings({
    PORT: '0',
    REASONGRAPH_JWT_SECRET: SECRET,
    REASONGRAPH_RATE_LIMIT: '0',
    REASONGRAPH_LOG_LEVEL: 'warn',
    ...variables,
  });
  const queries = [];
  const logs = [];
  const graph = await Graph.open(neo4jAddress, {
    clock,
    writeTimeoutMs,
    writeQueue: settings.writeQueue,
    cacheBytes: settings.cacheBytes,
    onQuery: ({ name }) => HOUSEKEEPING.test(name) || queries.push(name),
  });
  const tokens = await Tokens.open(settings, clock);
  const log = createLog(settings.logLevel, { write: (line) => logs.push(JSON.parse(line)) });
  const indexer = graph.indexerWith(embedder);
  const services = { embedder, indexer, signer: new ReceiptSigner({ receiptKey, judge, dataDirectory: '' }) };
  const server = await startServer(settings, { graph, services, tokens, log });
  const as = (id, ...roles) => clientOf(server.url, tokens.sign({ id, roles }, CENTURY_MS));
  return {
    graph,
    indexer,
    tokens,
    queries,
    logs,
    url: server.url,
    as,
    anyone: clientOf(server.url),
    /** The same people, at a space's address. */
    in: (space) => ({
      url: `${server.url}/spaces/${space}`,
      anyone: clientOf(`${server.url}/spaces/${space}`),
      as: (id, ...roles) => clientOf(`${server.url}/spaces/${space}`, tokens.sign({ id, roles }, CENTURY_MS)),
    }),
    admin: as('admin', 'admin'),
    moderator: as('moderator', 'moderator'),
    issuer: as('issuer', 'issuer'),
    verifier: as('verifier', 'verifier'),
    ann: as('ann', 'contributor'),
    bob: as('bob', 'contributor'),
    operator: () => graph.contextFor(OPERATOR),
    stop: () =>
      server
        .stop()
        .then(() => indexer.stop())
        .then(() => graph.close()),
  };
}

/** Gives a test file a running service, and each of its tests an empty graph and a clock that stands at START. */
export function useService() {
  let now = START;
  let driver;
  const service = {
    clock: () => now,
    passDays: (days) => (now = new Date(now.getTime() + days * DAY_MS)),

    /** Runs Cypher as someone in Neo4j Browser would. */
    async cypher(text, parameters) {
      const session = driver.session();
      const { records } = await session.run(text, parameters).finally(() => session.close());
      return records.map((record) => record.toObject());
    },

    /** Caches do not hear of such an edit, but they start afresh when the revisions' records are gone. */
    async editByHand(text, parameters) {
      await service.cypher(text, parameters);
      await service.cypher('MATCH (r:Revision) DELETE r');
    },

    async empty() {
      await service.cypher(
        "MATCH (n) WHERE NOT n:Graph AND NOT (n:Space AND n.id = 'default') CALL (n) { DETACH DELETE n } IN TRANSACTIONS",
      );
      await service.cypher("MATCH (space:Space) SET space.name = 'Default'");
    },

    /** Everything stored, in a form that does not depend on Neo4j's own ids. */
    async snapshot() {
      const rows = await service.cypher(`
        MATCH (n) WHERE NOT n:Graph|Revision|EmbeddingProgress AND NOT (n:Space AND n.id = 'default')
        RETURN labels(n) AS labels, CASE WHEN n:Space THEN n {.*, revision: null} ELSE properties(n) END AS properties,
          [(n)-[r]->(m) | [type(r), properties(r), labels(m), m.id]] AS links`);
      const canonical = (value) =>
        JSON.stringify(value, (_, item) => {
          if (neo4j.isInt(item) || neo4j.isDateTime(item) || Number.isNaN(item))
            return `${item.constructor.name} ${item}`;
          return item?.constructor === Object ? Object.fromEntries(Object.entries(item).sort()) : item;
        });
      const linkOf = ([type, properties, labels, id]) => canonical([type, properties, labels.sort(), id]);
      return rows
        .map((row) => canonical([row.labels.sort(), row.properties, row.links.map(linkOf).sort()]))
        .sort();
    },

    async expectScoresRight() {
      expect((await verifyScores(service.operator())).mismatches).toEqual([]);
    },
  };

  beforeAll(async () => {
    if (!address) return;
    driver = neo4j.driver(address.uri, neo4j.auth.basic(address.username, address.password));
    Object.assign(service, await startInstance(service));
  });
  beforeEach(async ({ skip }) => {
    skip(!address, 'no Neo4j could be started');
    now = START;
    service.logs.length = 0;
    await service.empty();
  });
  afterAll(async () => {
    await service.stop?.();
    await driver?.close();
  });
  return service;
}
