import { readFile } from 'node:fs/promises';
import { buffer } from 'node:stream/consumers';
import { PublicError } from '../common/errors.js';
import { decodeText } from '../transfer/core/decode.js';

export const STANDARD_INPUT = '-';

const CAUSES: Record<string, string> = {
  ENOENT: 'There is no such file.',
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

/** Reads a file in whatever encoding it was saved, and hands it on. An error from either step names the file. */
export async function withText<Value>(path: string, use: (text: string) => Promise<Value>): Promise<Value> {
  try {
    return await use(decodeText(await (path === STANDARD_INPUT ? buffer(process.stdin) : readFile(path))));
  } catch (error) {
    throw inFile(path, error);
  }
}
