// A backup is JSON Lines: a header, the nodes, the relationships, and a checksum of the lines before it.

import { createHash } from 'node:crypto';
import { z } from 'zod';
import { badLine, PublicError } from '../../common/errors.js';
import { DATA_VERSION } from '../migrations.js';
import { fromJson, type Properties, toJson } from './tagged-values.js';

const FORMAT = 'reasongraph-backup';
const FORMAT_VERSION = 1;

export interface Header {
  /** The migration that the data had reached. */
  dataVersion: number;
  revision: number;
}

export interface NodeEntry {
  labels: string[];
  properties: Properties;
}

/** Its ends are given by their place among the nodes, counted from 0. */
export interface RelationshipEntry {
  type: string;
  from: number;
  to: number;
  properties: Properties;
}

export type BackupEntry = NodeEntry | RelationshipEntry;

export async function* backupLines(
  header: Header & { at: Date },
  entries: AsyncIterable<BackupEntry>,
): AsyncGenerator<string> {
  const hash = createHash('sha256');
  const lineOf = (value: object): string => {
    const line = `${JSON.stringify(value)}\n`;
    hash.update(line);
    return line;
  };
  yield lineOf({ format: FORMAT, version: FORMAT_VERSION, ...header });
  for await (const entry of entries) yield lineOf({ ...entry, properties: toJson(entry.properties) });
  yield `${JSON.stringify({ sha256: hash.digest('hex') })}\n`;
}

const count = z.int().nonnegative();
const properties = z.record(z.string(), z.unknown()).transform(fromJson);
const header = z.object({ format: z.literal(FORMAT), version: count, dataVersion: count, revision: count });
const body = z.union([
  z.object({ labels: z.array(z.string()), properties }),
  z.object({ type: z.string(), from: count, to: count, properties }),
  z.object({ sha256: z.string() }),
]);

function parse<Value>(schema: z.ZodType<Value>, line: string): Value | undefined {
  try {
    return schema.parse(JSON.parse(line));
  } catch {
    return undefined;
  }
}

function readHeader(line: string): Header {
  const found = parse(header, line);
  if (!found) throw badLine(1, 'This is not a Reasongraph backup. A debate file goes in by "import".');
  if (found.version > FORMAT_VERSION || found.dataVersion > DATA_VERSION) {
    throw badLine(1, 'This backup was made by a newer Reasongraph. Upgrade, and restore it then.');
  }
  return found;
}

/** Yields the header and then each entry. Only its end shows that a file is whole. */
export async function* readBackup(lines: AsyncIterable<string>): AsyncGenerator<Header | BackupEntry> {
  const hash = createHash('sha256');
  let [number, nodes, ended] = [0, 0, false];
  for await (const text of lines) {
    const line = ++number === 1 ? text.replace(/^\uFEFF/, '') : text;
    if (ended && line === '') continue;
    const item = number === 1 ? readHeader(line) : parse(body, line);
    if (!item || ended || ('type' in item && Math.max(item.from, item.to) >= nodes)) {
      throw badLine(number, 'The backup is damaged or cut short here.');
    }
    if ('sha256' in item) {
      if (item.sha256 !== hash.digest('hex'))
        throw badLine(number, 'The backup is damaged: its checksum is wrong.');
      ended = true;
      continue;
    }
    hash.update(`${line}\n`);
    if ('labels' in item) nodes++;
    yield item;
  }
  if (number === 0) throw new PublicError('BAD_USER_INPUT', 'The file is empty.');
  if (!ended) throw badLine(number, 'The backup is cut short: it does not end with its checksum.');
}
