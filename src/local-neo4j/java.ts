import { join } from 'node:path';
import { excerpt, run } from './run.js';

export const OLDEST_JAVA = 17;

export function javaProgram(): string {
  const home = process.env.JAVA_HOME;
  return home ? join(home, 'bin', 'java') : 'java';
}

export async function whyNoJava(signal?: AbortSignal): Promise<string | undefined> {
  const program = javaProgram();
  const where = process.env.JAVA_HOME ? `in JAVA_HOME (${process.env.JAVA_HOME})` : 'on the PATH';
  const { status, output } = await run(program, ['-version'], { signal, timeout: 30_000 });
  if (status === 'missing') return `there is no Java ${where}`;
  // Up to Java 8 the version reads "1.8.0_402".
  const [, version, major] = /version "((?:1\.)?(\d+)[^"]*)"/.exec(output) ?? [];
  if (status === 'failed' || version === undefined) {
    return `the Java ${where} does not run: ${excerpt(output, 1).trim()}`;
  }
  return Number(major) < OLDEST_JAVA ? `the Java ${where} is too old: version ${version}` : undefined;
}
