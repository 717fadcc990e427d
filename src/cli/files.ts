import { createReadStream, createWriteStream } from 'node:fs';
import { readFile, rename, rm, stat } from 'node:fs/promises';
import { buffer } from 'node:stream/consumers';
import { pipeline } from 'node:stream/promises';
import { PublicError } from '../common/errors.js';
import { decodeText } from '../formats/decode.js';
import { tell } from './terminal.js';

export const STANDARD_STREAM = '-';

const CAUSES: Record<string, string> = {
  ENOENT: 'There is no such file or folder.',
  EISDIR: 'It is a directory.',
  EACCES: 'You may not open it.',
};

/** The same error, said of a file. */
export function inFile(path: string, error: unknown): unknown {
  if (error instanceof PublicError)
    return new PublicError(error.code, `${path}: ${error.message}`, error.details);
  const { syscall, code = '', message } = error as NodeJS.ErrnoException;
  return syscall ? new PublicError('BAD_USER_INPUT', `${path}: ${CAUSES[code] ?? message}`) : error;
}

export function bytesOf(path: string): Promise<Buffer> {
  return path === STANDARD_STREAM ? buffer(process.stdin) : readFile(path);
}

/** Reads a file in whatever encoding it was saved, and hands it on. An error from either step names the file. */
export async function withText<Value>(
  path: string,
  use: (text: string) => Promise<Value>,
  encoding?: string,
): Promise<Value> {
  try {
    const { text, notes } = decodeText(await bytesOf(path), encoding);
    for (const note of notes) tell(`${path}: ${note}`);
    return await use(text);
  } catch (error) {
    throw inFile(path, error);
  }
}

/** The lines of a UTF-8 file of any size. Only a line feed ends one, since U+2028 may stand in a JSON string. */
export async function* linesOf(path: string): AsyncGenerator<string> {
  let unended = '';
  for await (const chunk of createReadStream(path, 'utf8') as AsyncIterable<string>) {
    const [first = '', ...others] = chunk.split('\n');
    const lines = [unended + first, ...others];
    unended = lines.pop() ?? '';
    for (const line of lines) yield line.replace(/\r$/, '');
  }
  if (unended) yield unended;
}

type Save = (pieces: Iterable<string> | AsyncIterable<string>) => Promise<void>;

/** Lets the work write a file, which only its owner can read, and which appears whole or not at all. */
export async function withOutput<Value>(path: string, work: (save: Save) => Promise<Value>): Promise<Value> {
  if (path === STANDARD_STREAM) return work((pieces) => pipeline(pieces, process.stdout, { end: false }));
  // A device or a pipe is written to, never replaced.
  const isReplaceable = (await stat(path).catch(() => undefined))?.isFile() ?? true;
  const draft = isReplaceable ? `${path}.${process.pid}.part` : path;
  try {
    const value = await work((pieces) =>
      pipeline(pieces, createWriteStream(draft, { mode: 0o600, flush: isReplaceable })),
    );
    if (isReplaceable) await rename(draft, path);
    return value;
  } catch (error) {
    if (isReplaceable) await rm(draft, { force: true });
    throw inFile(path, error);
  }
}
