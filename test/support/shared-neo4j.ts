import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { readSettings } from '../../src/app/settings.js';
import { provideNeo4j, whyNeo4jCannotStart } from '../../src/local-neo4j/provide.js';

/**
 * Starts one Neo4j for all the integration tests. They empty the database, so NEO4J_URI is never used:
 * a server that may be emptied is named by TEST_NEO4J_URI and TEST_NEO4J_PASSWORD.
 */
export default async function setup({ provide }) {
  const dataDirectory = mkdtempSync(join(tmpdir(), 'reasongraph-tests-'));
  const remove = () => rmSync(dataDirectory, { recursive: true, force: true });
  const { neo4j: settings } = readSettings({
    REASONGRAPH_DATA_DIR: dataDirectory,
    REASONGRAPH_CACHE_DIR: process.env.REASONGRAPH_CACHE_DIR,
    NEO4J_URI: process.env.TEST_NEO4J_URI,
    NEO4J_PASSWORD: process.env.TEST_NEO4J_PASSWORD,
  });
  const obstacle = settings.uri ? undefined : await whyNeo4jCannotStart(settings);
  if (obstacle) {
    if (process.env.CI === 'true') throw new Error(`The integration tests cannot run. ${obstacle}`);
    console.warn(`Skipping test/integration, which needs Neo4j. ${obstacle}`);
    return remove;
  }
  // Emptying the database makes every plan stale, and planning again would take most of the tests' time.
  mkdirSync(join(dataDirectory, 'neo4j', 'conf'), { recursive: true });
  writeFileSync(join(dataDirectory, 'neo4j', 'conf', 'own.conf'), 'dbms.cypher.min_replan_interval=1h');
  const neo4j = await provideNeo4j(settings, console.error);
  provide('neo4j', neo4j.address);
  return async () => {
    await neo4j.release();
    remove();
  };
}
