import { createHash } from 'node:crypto';
import { readFile } from 'node:fs/promises';
import { unavailable } from './launch.js';
import { run } from './run.js';

/** A process id alone is not enough: the system hands it out again. */
export interface ProcessIdentity {
  pid: number;
  /** A digest of the instant at which the process began. */
  startTime: string;
}

export async function identify(pid: number): Promise<ProcessIdentity | undefined> {
  if (!isInUse(pid)) return undefined;
  const began = await (process.platform === 'linux' ? startTimeOnLinux(pid) : startTimeElsewhere(pid));
  if (began === undefined) return undefined;
  return { pid, startTime: createHash('sha256').update(began).digest('hex').slice(0, 16) };
}

export async function isRunning({ pid, startTime }: ProcessIdentity): Promise<boolean> {
  return (await identify(pid))?.startTime === startTime;
}

/** For polling. Outside Linux, where `isRunning` starts a program, a reused id goes unnoticed. */
export async function seemsRunning(identity: ProcessIdentity): Promise<boolean> {
  return process.platform === 'linux' ? isRunning(identity) : isInUse(identity.pid);
}

function isInUse(pid: number): boolean {
  try {
    return process.kill(pid, 0);
  } catch (error) {
    return (error as NodeJS.ErrnoException).code === 'EPERM';
  }
}

async function startTimeOnLinux(pid: number): Promise<string | undefined> {
  let stat: string;
  try {
    stat = await readFile(`/proc/${pid}/stat`, 'utf8');
  } catch (error) {
    const { code } = error as NodeJS.ErrnoException;
    if (code === 'ENOENT' || code === 'ESRCH') return undefined;
    throw error;
  }
  // The program's name, in parentheses, may itself hold spaces and parentheses.
  const fields = stat.slice(stat.lastIndexOf(')') + 2).split(' ');
  const [state, threads, ticksSinceBoot] = [fields[0], Number(fields[17]), Number(fields[19])];
  // A zombie holds its files and ports until its last thread is gone.
  if (state === 'Z' && threads <= 1) return undefined;
  return `${await readFile('/proc/sys/kernel/random/boot_id', 'utf8')}${ticksSinceBoot}`;
}

async function startTimeElsewhere(pid: number): Promise<string | undefined> {
  const { status, stdout, output } =
    process.platform === 'win32'
      ? await run('powershell', [
          '-NoProfile',
          '-Command',
          `(Get-Process -Id ${pid}).StartTime.ToFileTimeUtc()`,
        ])
      : await run('ps', ['-o', 'lstart=', '-p', String(pid)], {
          env: { ...process.env, LC_ALL: 'C', TZ: 'UTC' },
        });
  if (status === 'missing') throw unavailable(`Cannot tell whether process ${pid} is running: ${output}`);
  return status === 'succeeded' ? stdout.trim() : undefined;
}
