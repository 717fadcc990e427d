import { badLine, PublicError } from '../../common/errors.js';
import { plural } from '../../common/text.js';
import { parseJson } from '../../formats/json-source.js';
import { verifyReceipts } from '../../library/receipts.js';
import { withText } from '../files.js';
import { print, printJson, tell } from '../terminal.js';

interface Options {
  publicKey: string[];
  head?: string;
  alone?: boolean;
  json?: boolean;
}

function parseLine(line: string, index: number): unknown {
  try {
    return parseJson(line).value;
  } catch (error) {
    if (!(error instanceof PublicError)) throw error;
    throw badLine(index + 1, 'This line is not valid JSON.');
  }
}

/** A list, one receipt, or one on each line. */
function receiptsIn(text: string): unknown[] {
  if (!/\S/.test(text)) throw new PublicError('BAD_USER_INPUT', 'The file is empty.');
  if (!/^\s*\{.*\}\s*\n\s*\{/.test(text)) return [parseJson(text).value].flat();
  return text.split('\n').flatMap((line, index) => (/\S/.test(line) ? [parseLine(line, index)] : []));
}

/** The library calls it `head`, and the user typed `--head`. */
function verifyFile(
  path: string,
  ...given: Parameters<typeof verifyReceipts>
): ReturnType<typeof verifyReceipts> {
  try {
    return verifyReceipts(...given);
  } catch (error) {
    if (!(error instanceof PublicError) || error.details.field !== 'head') throw error;
    throw new PublicError('BAD_USER_INPUT', `${path}: --head is of one session, and this file has several.`);
  }
}

export async function run(path: string, { publicKey, head, alone, json }: Options): Promise<void> {
  const receipts = await withText(path, (text) => Promise.resolve(receiptsIn(text)));
  const { valid, problems } = verifyFile(path, receipts, { publicKeys: publicKey, head, wholeChain: !alone });
  if (json) printJson({ valid, problems });
  else print(problems.length > 0 ? problems.join('\n') : `${plural(receipts.length, 'receipt')}, all valid.`);
  if (!head && !alone) tell('Note: without --head, receipts that are missing at the end cannot be noticed.');
  if (problems.length > 0) process.exitCode = 1;
}
