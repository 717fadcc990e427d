import { pipeline } from 'node:stream/promises';
import { lazyMap } from '../common/collections.js';
import type { Progress } from '../common/steps.js';
import { unicodeEscape } from '../common/text.js';

/** Control and text-direction characters, by which users' text could take over a terminal. */
const UNPRINTABLE = /(?![\n\t])[\p{Cc}\u202A-\u202E\u2066-\u2069]/gu;

/** Work that ends sooner than this shows no progress, and longer work shows it no more often. */
const PROGRESS_INTERVAL_MS = 1_000;

/** A long result is written in chunks of about this many characters. */
const CHUNK_CHARACTERS = 16_384;

function printableJson(json: string): string {
  return json.replace(UNPRINTABLE, unicodeEscape);
}

function printable(text: string): string {
  return `${text.replace(UNPRINTABLE, '\uFFFD')}\n`;
}

/** Prints a result. */
export function print(text: string): void {
  process.stdout.write(printable(text));
}

export function printJson(value: unknown, indent?: number): void {
  print(printableJson(JSON.stringify(value, undefined, indent)));
}

function* chunksOf(pieces: Iterable<string>): Generator<string> {
  let chunk = '';
  for (const piece of pieces) {
    chunk += piece;
    if (chunk.length < CHUNK_CHARACTERS) continue;
    yield chunk;
    chunk = '';
  }
  if (chunk) yield chunk;
}

/** Takes the pieces no faster than they are read, so that a long result is never whole in memory. */
function printPieces(pieces: Iterable<string>): Promise<void> {
  return pipeline(chunksOf(pieces), process.stdout, { end: false });
}

/** Prints a result of any length. */
export async function printLines(...sections: Iterable<string>[]): Promise<void> {
  for (const lines of sections) await printPieces(lazyMap(lines, printable));
}

export function printJsonPieces(pieces: Iterable<string>): Promise<void> {
  return printPieces(lazyMap(pieces, printableJson));
}

/** Prints progress, a note or an error, apart from the results. */
export function tell(text: string): void {
  process.stderr.write(printable(text));
}

export function tellProgress(subject: string): Progress {
  let last = Date.now();
  return (step, done, total) => {
    if (Date.now() - last < PROGRESS_INTERVAL_MS) return;
    last = Date.now();
    tell(`${subject}: ${step}, ${done.toLocaleString('en')} of ${total.toLocaleString('en')}`);
  };
}

export class Interrupted extends Error {}

/** Aborts when the process is asked to stop, so that it can stop what it started first. */
export function stopSignal(): AbortSignal {
  const controller = new AbortController();
  // The handlers stay: under `npm start` one Ctrl-C arrives twice, from the terminal and from npm.
  for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP']) {
    process.on(signal, () => controller.abort(new Interrupted('Interrupted.')));
  }
  return controller.signal;
}
