import { rm } from 'node:fs/promises';
import { whyNoDocker } from './docker-server.js';
import { type DataPaths, dataPaths, readIfPresent, writeAtomically } from './files.js';
import { installAdvice } from './install-command.js';
import { whyNoJars } from './jars.js';
import { whyNoJava } from './java-server.js';
import { type Launch, type LaunchMode, unavailable } from './launch.js';

const NEEDS = {
  java: 'Install Java 17 or 21, and Maven',
  docker: 'Install and start Docker, with Compose',
};

/** No installation helps while JAVA_HOME names another Java. */
function javaAdvice(problem: string): string[] {
  const isMisdirected = problem.includes('in JAVA_HOME');
  return [
    ...installAdvice(),
    ...(isMisdirected ? ['Unset JAVA_HOME, or point it at a Java that will do.'] : []),
  ];
}

/** The mode that this directory's database has always run in, or for a new one the first that is possible. */
export async function chooseLaunchMode(
  { launchMode, uri }: LastLaunch,
  launch: Omit<Launch, 'report'>,
): Promise<LaunchMode> {
  if (launchMode) return launchMode;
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
      ...javaAdvice(noJava).map((line) => `     ${line}`),
      `  3. ${NEEDS.docker}. At present ${noDocker}.`,
    ].join('\n'),
  );
}

/** The other mode is no substitute: it would open a different, empty database. */
export async function assertCanLaunch(launchMode: LaunchMode, launch: Omit<Launch, 'report'>): Promise<void> {
  const problem = await whyNot(launchMode, launch);
  if (problem === undefined) return;
  const message =
    `The database of ${launch.settings.dataDirectory} runs ${launchMode === 'java' ? 'on Java' : 'in Docker'}, ` +
    `but ${problem}. ${NEEDS[launchMode]}, or choose another REASONGRAPH_DATA_DIR for an empty database.`;
  throw unavailable([message, ...(launchMode === 'java' ? javaAdvice(problem) : [])].join('\n  '));
}

async function whyNot(
  launchMode: LaunchMode,
  { settings, signal }: Omit<Launch, 'report'>,
): Promise<string | undefined> {
  if (launchMode === 'docker') return whyNoDocker(signal);
  return (await whyNoJava(signal)) ?? (await whyNoJars(settings.cacheDirectory, signal));
}

/** Two files, so that using NEO4J_URI never erases the memory of a local database. */
interface LastLaunch {
  /** How this directory's own database runs, if it has one. */
  launchMode?: LaunchMode;
  /** Set if the last start used NEO4J_URI. */
  uri?: string;
}

export async function readLastLaunch(paths: DataPaths): Promise<LastLaunch> {
  const launchMode = (await readIfPresent(paths.launchMode))?.trim();
  if (launchMode !== undefined && launchMode !== 'java' && launchMode !== 'docker') {
    throw unavailable(`${paths.launchMode} is damaged. It should hold the word "java" or "docker".`);
  }
  return { launchMode, uri: (await readIfPresent(paths.uri))?.trim() };
}

export async function rememberUri(paths: DataPaths, uri: string): Promise<void> {
  if ((await readIfPresent(paths.uri))?.trim() !== uri) await writeAtomically(paths.uri, `${uri}\n`);
}

export async function rememberLaunchMode(paths: DataPaths, launchMode: LaunchMode): Promise<void> {
  await writeAtomically(paths.launchMode, `${launchMode}\n`);
  await rm(paths.uri, { force: true });
}
