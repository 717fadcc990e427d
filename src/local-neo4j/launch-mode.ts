import { rm } from 'node:fs/promises';
import { whyNoDocker } from './docker-server.js';
import { type DataPaths, dataPaths, readIfPresent, writeWhole } from './files.js';
import { whyNoJars } from './jars.js';
import { OLDEST_JAVA, whyNoJava } from './java.js';
import { type Launch, type LocalWay, unavailable } from './launch.js';

const NEEDS = {
  java: `Install Java ${OLDEST_JAVA} or later, and Maven`,
  docker: 'Install and start Docker, with Compose',
};

/** The way that this directory's database has always run, or for a new one the first that is possible. */
export async function chooseWay({ way, uri }: Remembered, launch: Omit<Launch, 'report'>): Promise<LocalWay> {
  if (way) return way;
  if (uri !== undefined) {
    throw unavailable(
      `This data directory was last used with the Neo4j at ${uri}, and NEO4J_URI is not set now. Set it again. ` +
        'To begin with an empty local database instead, choose another REASONGRAPH_DATA_DIR, ' +
        `or delete ${dataPaths(launch.settings.dataDirectory).uri}.`,
    );
  }
  const noJava = await whyNot('java', launch);
  if (noJava === undefined) return 'java';
  const noDocker = await whyNot('docker', launch);
  if (noDocker === undefined) return 'docker';
  throw unavailable(
    [
      'Reasongraph needs Neo4j, and can get it in three ways:',
      '  1. Set NEO4J_URI and NEO4J_PASSWORD to a server of yours (Desktop, Aura, a cluster).',
      `  2. ${NEEDS.java}. At present ${noJava}.`,
      `  3. ${NEEDS.docker}. At present ${noDocker}.`,
    ].join('\n'),
  );
}

/** The other way is no substitute: it would open a different, empty database. */
export async function requireWay(way: LocalWay, launch: Omit<Launch, 'report'>): Promise<void> {
  const problem = await whyNot(way, launch);
  if (problem === undefined) return;
  throw unavailable(
    `The database of ${launch.settings.dataDirectory} runs ${way === 'java' ? 'on Java' : 'in Docker'}, ` +
      `but ${problem}. ${NEEDS[way]}, or choose another REASONGRAPH_DATA_DIR for an empty database.`,
  );
}

async function whyNot(
  way: LocalWay,
  { settings, signal }: Omit<Launch, 'report'>,
): Promise<string | undefined> {
  if (way === 'docker') return whyNoDocker(signal);
  return (await whyNoJava(signal)) ?? (await whyNoJars(settings.cacheDirectory, signal));
}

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
