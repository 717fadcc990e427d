import { PublicError } from '../common/errors.js';
import { chooseLaunchMode } from './launch-mode.js';
import { messageOf, type ProvidedNeo4j, unavailable } from './launch.js';
import { provideLocal } from './local.js';
import { provideRemote } from './remote.js';
import type { Neo4jSettings } from './settings.js';

export type { ProvidedNeo4j };

/**
 * Resolves once a query succeeds: on the server at `settings.uri`, or else on the data directory's own.
 * `signal` covers the start only. An abort rejects with its reason, and leaves nothing running.
 */
export async function provideNeo4j(
  settings: Neo4jSettings,
  report: (message: string) => void,
  signal?: AbortSignal,
): Promise<ProvidedNeo4j> {
  const launch = { settings, report, signal };
  try {
    return await (settings.uri === undefined ? provideLocal(launch) : provideRemote(settings.uri, launch));
  } catch (error) {
    signal?.throwIfAborted();
    if (!(error instanceof Error && 'syscall' in error)) throw error;
    throw unavailable(
      `Could not set up Neo4j: ${messageOf(error)}. Check that REASONGRAPH_DATA_DIR (${settings.dataDirectory}) ` +
        `and REASONGRAPH_CACHE_DIR (${settings.cacheDirectory}) are directories that you can write to.`,
    );
  }
}

/** Why a new data directory could not get a local server on this machine, or undefined if it could. */
export async function whyNeo4jCannotStart(settings: Neo4jSettings): Promise<string | undefined> {
  try {
    await chooseLaunchMode({}, { settings });
    return undefined;
  } catch (error) {
    if (error instanceof PublicError) return error.message;
    throw error;
  }
}
