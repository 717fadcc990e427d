// Reading a file to import or to score, with the files that it includes.

import { realpath } from 'node:fs/promises';
import { dirname, isAbsolute, join, relative, sep } from 'node:path';
import { badLine, PublicError } from '../common/errors.js';
import { includesIn } from '../formats/argdown/includes.js';
import { type Decoded, decodeText } from '../formats/decode.js';
import { readContent } from '../formats/file-content.js';
import { isKialo } from '../formats/kialo/read.js';
import { bytesOf, inFile, STANDARD_STREAM } from './files.js';

/** A line of the whole text, and where it was written. */
interface Line {
  text: string;
  path: string;
  number: number;
}

class Includer {
  readonly notes: string[] = [];
  /** Each file is included once. So a cycle ends, and a file that two others need does not say everything twice. */
  private readonly seen = new Set<string>();

  constructor(
    private readonly top: string,
    private readonly encoding?: string,
  ) {}

  async linesOf(path: string, text: string): Promise<Line[]> {
    this.seen.add(await realpath(path));
    const includes = new Map(Array.from(includesIn(text), ({ line, path: name }) => [line, name]));
    const parts: Line[][] = [];
    for (const [index, written] of text.split(/\r\n?|\n/).entries()) {
      const [line, name] = [{ text: written, path, number: index + 1 }, includes.get(index + 1)];
      const blank = { ...line, text: '' };
      parts.push(name === undefined ? [line] : [blank, ...(await this.included(name, line)), blank]);
    }
    return parts.flat();
  }

  private async included(name: string, { path: from, number }: Line): Promise<Line[]> {
    const path = isAbsolute(name) ? name : join(dirname(from), name);
    const refusal = (cause: string): PublicError =>
      badLine(number, `${from === this.top ? '' : `In ${from}: `}${cause}`);
    let text: string;
    try {
      // A file from a stranger must not be able to put any file of this machine into a debate.
      const [real, folder] = await Promise.all([realpath(path), realpath(dirname(this.top))]);
      if (relative(folder, real).split(sep)[0] === '..')
        throw new PublicError(
          'BAD_USER_INPUT',
          'Only a file in the same folder, or beneath it, can be included.',
        );
      if (this.seen.has(real)) return [];
      const decoded = decodeText(await bytesOf(path), this.encoding);
      this.notes.push(`Included ${path}.`, ...decoded.notes);
      ({ text } = decoded);
    } catch (error) {
      const cause = inFile(path, error);
      throw cause instanceof PublicError ? refusal(`It cannot include ${cause.message}`) : cause;
    }
    return this.linesOf(path, text);
  }
}

/** The same error, said of the file and the line that it is really in. */
function located(error: unknown, top: string, lines: readonly Line[] | undefined): unknown {
  const line = error instanceof PublicError ? lines?.[Number(error.details.line) - 1] : undefined;
  if (!line) return inFile(top, error);
  const { code, message, details } = error as PublicError;
  return inFile(
    line.path,
    new PublicError(code, message.replace(/^Line \d+/, `Line ${line.number}`), {
      ...details,
      line: line.number,
    }),
  );
}

/** Apart from its caller, whose frame would keep the bytes in memory for as long as the text is used. */
async function contentOf(path: string, encoding: string | undefined): Promise<Decoded> {
  return readContent(await bytesOf(path), encoding);
}

/** Hands on the file's text, and adds to the result's notes how that was got. An error from any step names the file. */
export async function withDocument<Value extends { notes: string[] }>(
  path: string,
  encoding: string | undefined,
  use: (text: string) => Promise<Value>,
): Promise<Value> {
  let lines: Line[] | undefined;
  try {
    const { text, notes } = await contentOf(path, encoding);
    const includer = new Includer(path, encoding);
    if (path !== STANDARD_STREAM && !includesIn(text).next().done && !isKialo(text))
      lines = await includer.linesOf(path, text);
    const value = await use(lines?.map((line) => line.text).join('\n') ?? text);
    return { ...value, notes: [...notes, ...includer.notes, ...value.notes] };
  } catch (error) {
    throw located(error, path, lines);
  }
}
