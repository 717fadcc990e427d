import { existsSync } from 'node:fs';
import { copyFile, mkdtemp, readdir, rename, rm } from 'node:fs/promises';
import { join, resolve } from 'node:path';
import { packagePath } from '../common/package-path.js';
import { type Launch, unavailable, withProgress } from './launch.js';
import { withLock } from './lock-files.js';
import { type CommandResult, excerpt, run, type RunOptions } from './run.js';

export const NEO4J_VERSION = '5.26.30';

const DRAFT_PREFIX = 'fetching-';

/** It appears by a rename, so if it exists it is complete. */
export function jarDirectory(cacheDirectory: string): string {
  return resolve(cacheDirectory, `neo4j-${NEO4J_VERSION}`);
}

export async function whyNoJars(cacheDirectory: string, signal?: AbortSignal): Promise<string | undefined> {
  if (existsSync(jarDirectory(cacheDirectory))) return undefined;
  const { status, output } = await maven(['--version'], { signal, timeout: 30_000 });
  if (status === 'succeeded') return undefined;
  return status === 'missing'
    ? 'there is no Maven (mvn) on the PATH to fetch Neo4j with'
    : `Maven (mvn) does not run: ${excerpt(output, 2).trim()}`;
}

export async function ensureJars(launch: Launch): Promise<void> {
  const { settings, report, signal } = launch;
  const jars = jarDirectory(settings.cacheDirectory);
  if (existsSync(jars)) return;
  const onLongWait = (): void => report('Waiting for another process that is fetching Neo4j…');
  await withLock(join(settings.cacheDirectory, 'lock'), { signal, onLongWait }, async () => {
    if (existsSync(jars)) return;
    await removeDrafts(settings.cacheDirectory);
    report(`Neo4j is fetched once, about 140 MB, into ${jars}.`);
    await withProgress(report, `Fetching Neo4j ${NEO4J_VERSION} with Maven`, () => fetchJars(jars, launch));
  });
}

async function fetchJars(jars: string, { settings, signal }: Launch): Promise<void> {
  const draft = await mkdtemp(resolve(settings.cacheDirectory, DRAFT_PREFIX));
  try {
    await copyFile(packagePath('neo4j/pom.xml'), join(draft, 'pom.xml'));
    const { status, output } = await maven(
      [
        '--batch-mode',
        '--quiet',
        '--strict-checksums',
        `-Dneo4j.version=${NEO4J_VERSION}`,
        'dependency:copy-dependencies',
      ],
      { cwd: draft, signal },
    );
    if (status !== 'succeeded') {
      const cause = /\[ERROR\] \S.*/.exec(output)?.[0] ?? output;
      throw unavailable(
        `Maven could not fetch Neo4j:\n${excerpt(cause)}\n` +
          'Check the network, and any proxy or mirror in ~/.m2/settings.xml, or set NEO4J_URI.',
      );
    }
    await rename(join(draft, 'target', 'dependency'), jars);
  } finally {
    await rm(draft, { recursive: true, force: true, maxRetries: 3 });
  }
}

/** What a killed fetch left behind. */
async function removeDrafts(cacheDirectory: string): Promise<void> {
  for (const name of await readdir(cacheDirectory)) {
    if (name.startsWith(DRAFT_PREFIX)) {
      await rm(join(cacheDirectory, name), { recursive: true, force: true, maxRetries: 3 });
    }
  }
}

function maven(args: string[], options: RunOptions): Promise<CommandResult> {
  // On Windows it is a batch file, which only a shell can run.
  return run('mvn', args, { ...options, shell: process.platform === 'win32' });
}
