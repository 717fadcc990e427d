import { spawn } from 'node:child_process';
import { messageOf } from './launch.js';

export interface CommandResult {
  status: 'succeeded' | 'failed' | 'missing';
  stdout: string;
  /** Standard output and standard error together. */
  output: string;
}

export interface RunOptions {
  cwd?: string;
  env?: NodeJS.ProcessEnv;
  shell?: boolean;
  signal?: AbortSignal;
  timeout?: number;
}

/** Keeps a child out of reach of the terminal's Ctrl-C, so that we decide when it ends. */
export const OWN_PROCESS_GROUP = { detached: true, windowsHide: true } as const;

/** Runs a program to its end. An abort ends it and its children, and then rejects. */
export async function run(program: string, args: string[], options: RunOptions = {}): Promise<CommandResult> {
  const { signal, timeout, ...rest } = options;
  signal?.throwIfAborted();
  const child = spawn(program, args, {
    ...rest,
    ...OWN_PROCESS_GROUP,
    // On Windows a detached shell would open a console and keep its output.
    detached: process.platform !== 'win32',
    stdio: ['ignore', 'pipe', 'pipe'],
  });
  const outcome: CommandResult = { status: 'failed', stdout: '', output: '' };
  child.stdout.setEncoding('utf8').on('data', (text: string) => {
    outcome.stdout += text;
    outcome.output += text;
  });
  child.stderr.setEncoding('utf8').on('data', (text: string) => (outcome.output += text));
  child.on('error', (error: NodeJS.ErrnoException) => {
    if (error.code === 'ENOENT') outcome.status = 'missing';
    outcome.output += messageOf(error);
  });

  const end = (): void => {
    if (child.pid !== undefined)
      signalProcess(process.platform === 'win32' ? child.pid : -child.pid, 'SIGKILL');
  };
  const timer = timeout === undefined ? undefined : setTimeout(end, timeout);
  signal?.addEventListener('abort', end);
  const code = await new Promise((resolve) => child.on('close', resolve));
  clearTimeout(timer);
  signal?.removeEventListener('abort', end);
  signal?.throwIfAborted();
  return code === 0 ? { ...outcome, status: 'succeeded' } : outcome;
}

/** A process that has just ended by itself is no failure. */
export function signalProcess(pid: number, signal: NodeJS.Signals): void {
  try {
    process.kill(pid, signal);
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code !== 'ESRCH') throw error;
  }
}

/** The end of a program's output, indented for a message. */
export function excerpt(output: string, lines = 6): string {
  return output
    .split(/\r?\n/)
    .filter((line) => line.trim() !== '')
    .slice(-lines)
    .map((line) => `  ${line.trim().slice(0, 400)}`)
    .join('\n');
}
