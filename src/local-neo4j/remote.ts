import type { Neo4jAddress } from '../db/database.js';
import { dataPaths } from './files.js';
import { rememberUri } from './launch-mode.js';
import { type Launch, messageOf, type ProvidedNeo4j, unavailable } from './launch.js';
import { probe, type ProbeFailure } from './probe.js';

const SCHEME = /^(bolt|neo4j)(\+s|\+ssc)?:$/;
const TIMEOUT_MS = 5_000;

/** The server that NEO4J_URI names. Someone else starts and stops it. */
export async function provideRemote(
  uri: string,
  { settings, report, signal }: Launch,
): Promise<ProvidedNeo4j> {
  const shown = checkedUri(uri);
  const { username, password, database } = settings;
  const address = { uri, username, password, database };
  const onWait = (): void => report(`Waiting for Neo4j at ${shown}…`);
  const failure = await probe(address, { timeoutMs: TIMEOUT_MS, signal, onWait });
  if (failure) throw unavailable(explain(failure, { ...address, uri: shown }));
  // A read-only data directory is no reason to refuse a server that answers.
  await rememberUri(dataPaths(settings.dataDirectory), shown).catch((error: unknown) => {
    report(`Could not note in the data directory which Neo4j it is used with: ${messageOf(error)}`);
  });
  return { address, launchMode: 'uri', release: () => Promise.resolve() };
}

/** Returns the part that is safe to show. An invalid URI is never repeated, as it may hold a password. */
function checkedUri(uri: string): string {
  if (uri.includes('@')) {
    throw unavailable('NEO4J_URI may not hold credentials. Put them in NEO4J_USERNAME and NEO4J_PASSWORD.');
  }
  const url = URL.canParse(uri) ? new URL(uri) : undefined;
  if (!url || !SCHEME.test(url.protocol) || url.hostname === '' || /\s/.test(uri)) {
    throw unavailable(
      'NEO4J_URI is not a Neo4j address. It looks like bolt://localhost:7687 or neo4j+s://db.example.com; ' +
        'the scheme is bolt or neo4j, with +s or +ssc for encryption.',
    );
  }
  if (url.search !== '' && url.protocol.startsWith('bolt')) {
    throw unavailable(
      'NEO4J_URI may have parameters only with the scheme neo4j. Remove the part from "?" on.',
    );
  }
  return `${url.protocol}//${url.host}`;
}

function explain({ reason, detail }: ProbeFailure, { uri, password, database }: Neo4jAddress): string {
  switch (reason) {
    case 'credentials':
      return password === undefined
        ? `Neo4j at ${uri} asks for a password. Set NEO4J_PASSWORD.`
        : `Neo4j at ${uri} refused the username or password. Check NEO4J_USERNAME and NEO4J_PASSWORD.`;
    case 'expired':
      return `Neo4j at ${uri} wants the password changed first. Change it in Neo4j Browser, then in NEO4J_PASSWORD.`;
    case 'noDatabase':
      return database === undefined
        ? `Neo4j at ${uri} has no home database for this user. Name one in NEO4J_DATABASE.`
        : `Neo4j at ${uri} has no database "${database}". Correct NEO4J_DATABASE, or unset it for the home database.`;
    case 'databaseDown':
      return `Neo4j at ${uri} answers, but its database is not running (${detail}). Start the database.`;
    case 'storeFailed':
      return `Neo4j at ${uri} could not write its files. Make room on its disk, and restart it.`;
    case 'unreachable':
      return `Cannot reach Neo4j at ${uri} (${detail}). Check that it is running, and the scheme, host and port in NEO4J_URI.`;
    case 'other':
      return `Neo4j at ${uri} did not run a query (${detail}). Check NEO4J_URI and NEO4J_DATABASE.`;
  }
}
