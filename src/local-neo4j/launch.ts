import { PublicError } from '../common/errors.js';
import type { Neo4jAddress } from '../db/database.js';
import type { Neo4jSettings } from './settings.js';

export type LaunchMode = 'java' | 'docker';

export interface ProvidedNeo4j {
  address: Neo4jAddress;
  launchMode: 'uri' | LaunchMode;
  browserUrl?: string;
  passwordFile?: string;
  /** Gives up this use of the server. A local one stops when its last user does so. */
  release(): Promise<void>;
}

/** What every step of providing a server is given. */
export interface Launch {
  settings: Neo4jSettings;
  report: (message: string) => void;
  signal?: AbortSignal;
}

export interface Ports {
  bolt: number;
  http: number;
}

/** A data directory's own Neo4j. Only the holder of the directory's lock starts or stops it. */
export interface LocalServer {
  /** Its ports, if it is running. */
  find(launch: Launch): Promise<Ports | undefined>;
  /** Fetches what is missing, which can take long, so that ports are chosen only afterwards. */
  prepare(launch: Launch): Promise<void>;
  /** Rejects with `PortLost` when something else got to a port first. */
  start(ports: Ports, launch: Launch): Promise<void>;
  stop(): Promise<void>;
  /** Ends it with no orderly shutdown. Left out where that is not ours to choose. */
  kill?(): Promise<void>;
  hasDatabase(): Promise<boolean>;
  /** Cheap, and needs no lock. Left out where something else restarts a server that dies. */
  hasDied?(): Promise<boolean>;
}

export class PortLost extends Error {}

export function unavailable(message: string): PublicError {
  return new PublicError('UNAVAILABLE', message);
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

const INTERVAL_MS = 10_000;

/** Says what is happening, and again now and then until it is done. */
export async function withProgress<T>(
  report: (message: string) => void,
  activity: string,
  work: () => Promise<T>,
): Promise<T> {
  const began = performance.now();
  report(`${activity}…`);
  const timer = setInterval(() => {
    report(`${activity}… ${Math.round((performance.now() - began) / 1000)} s`);
  }, INTERVAL_MS);
  try {
    return await work();
  } finally {
    clearInterval(timer);
  }
}
