import { rm } from 'node:fs/promises';
import { readIfPresent, writeWhole, type DataPaths } from './files.js';
import { unavailable, type LocalWay } from './launch.js';

/** Two files, so that using NEO4J_URI never erases the memory of a local database. */
export interface Remembered {
  /** How this directory's own database runs, if it has one. */
  way?: LocalWay;
  /** Set if the last start used NEO4J_URI. */
  uri?: string;
}

export async function recall(paths: DataPaths): Promise<Remembered> {
  const way = (await readIfPresent(paths.way))?.trim();
  if (way !== undefined && way !== 'java' && way !== 'docker') {
    throw unavailable(`${paths.way} is damaged. It should hold the word "java" or "docker".`);
  }
  return { way, uri: (await readIfPresent(paths.uri))?.trim() };
}

export async function rememberUri(paths: DataPaths, uri: string): Promise<void> {
  if ((await readIfPresent(paths.uri))?.trim() !== uri) await writeWhole(paths.uri, `${uri}\n`);
}

export async function rememberWay(paths: DataPaths, way: LocalWay): Promise<void> {
  await writeWhole(paths.way, `${way}\n`);
  await rm(paths.uri, { force: true });
}
