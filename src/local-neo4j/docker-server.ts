import { randomBytes } from 'node:crypto';
import { packagePath } from '../common/package-path.js';
import { readOrCreateSecret } from '../common/secret-file.js';
import type { DataPaths } from './files.js';
import { defaultHeap, heapAdvice } from './heap.js';
import { type Launch, type LocalServer, PortLost, type Ports, unavailable, withProgress } from './launch.js';
import { PORTS } from './ports.js';
import { type CommandResult, excerpt, run, type RunOptions } from './run.js';

const SERVICE = 'neo4j';
const VOLUME = 'neo4j-data';

export async function whyNoDocker(signal?: AbortSignal): Promise<string | undefined> {
  const options = { signal, timeout: 20_000 };
  const compose = await run('docker', ['compose', 'version'], options);
  if (compose.status === 'missing') return 'there is no docker on the PATH';
  if (compose.status === 'failed') return 'docker has no compose command';
  const engine = await run('docker', ['version', '--format', '{{.Server.Version}}'], options);
  if (engine.status === 'succeeded') return undefined;
  return `no Docker engine answers (${excerpt(engine.output, 1).trim() || 'timed out'})`;
}

/** Docker Desktop's engine has only part of the host's memory. Undefined if it does not say how much. */
async function heapForEngine(signal?: AbortSignal): Promise<string | undefined> {
  const { stdout } = await run('docker', ['info', '--format', '{{.MemTotal}}'], { signal, timeout: 20_000 });
  const bytes = Number(stdout);
  return bytes > 0 ? defaultHeap(bytes) : undefined;
}

/** The `neo4j` service of the shipped Compose file. The engine restarts it if it dies. */
export class DockerServer implements LocalServer {
  constructor(
    private readonly paths: DataPaths,
    private readonly password: string,
  ) {}

  async find({ signal }: Launch): Promise<Ports | undefined> {
    const published = async (port: number): Promise<number> => {
      const { stdout } = await this.compose(['port', SERVICE, String(port)], { signal });
      return Number(/:(\d+)\s*$/.exec(stdout)?.[1] ?? 0);
    };
    const bolt = await published(PORTS.bolt.usual);
    const http = bolt && (await published(PORTS.http.usual));
    return http ? { bolt, http } : undefined;
  }

  async prepare({ report, signal }: Launch): Promise<void> {
    const image = (await this.compose(['config', '--images', SERVICE], { signal })).stdout.trim();
    if ((await run('docker', ['image', 'inspect', image], { signal })).status === 'succeeded') return;
    const { status, output } = await withProgress(report, "Fetching Neo4j's Docker image", () =>
      this.compose(['pull', '--quiet', SERVICE], { signal }),
    );
    if (status !== 'succeeded') {
      throw unavailable(
        `Docker could not fetch Neo4j:\n${excerpt(output)}\nCheck the network, or set NEO4J_URI.`,
      );
    }
  }

  async start(ports: Ports, { settings, signal }: Launch): Promise<void> {
    const env = {
      [PORTS.bolt.variable]: String(ports.bolt),
      [PORTS.http.variable]: String(ports.http),
      REASONGRAPH_NEO4J_HEAP: settings.heap ?? (await heapForEngine(signal)),
    };
    const { status, output } = await this.compose(['up', '--detach', '--wait', SERVICE], { env, signal });
    if (status === 'succeeded') return;
    if (/already (allocated|in use)|ports are not available/i.test(output)) throw new PortLost();
    const logs = await this.compose(['logs', '--no-color', '--tail', '20', SERVICE], { signal });
    const cause = `${excerpt(output, 2)}\n${excerpt(logs.stdout)}`.replaceAll(this.password, '…');
    throw unavailable(`Docker could not start Neo4j:\n${cause}${heapAdvice(logs.stdout)}`);
  }

  async stop(): Promise<void> {
    // Without --volumes, the data stays.
    const { status, output } = await this.compose(['down']);
    if (status !== 'succeeded') throw unavailable(`Docker could not stop Neo4j:\n${excerpt(output)}`);
  }

  async hasDatabase(): Promise<boolean> {
    const { status } = await run('docker', ['volume', 'inspect', `${await this.project()}_${VOLUME}`]);
    return status === 'succeeded';
  }

  /** Kept, not derived from the path: a moved directory keeps its volume, and a new one never gets an old one. */
  private project(): Promise<string> {
    return readOrCreateSecret(
      this.paths.dockerProject,
      () => `reasongraph-${randomBytes(6).toString('hex')}`,
    );
  }

  private async compose(args: string[], options: RunOptions = {}): Promise<CommandResult> {
    const target = ['--file', packagePath('docker-compose.yml'), '--project-name', await this.project()];
    const env = { ...process.env, ...options.env, NEO4J_PASSWORD: this.password };
    return run('docker', ['compose', ...target, ...args], { ...options, env });
  }
}
