// Runs in a thread of the pool in reading.ts.

import { digest } from '../../common/digest.js';
import { PublicError } from '../../common/errors.js';
import { readDocument } from '../../formats/document.js';
import { type FileContent, readContent } from '../../formats/file-content.js';
import { readLearningFile } from '../../formats/learning/detect.js';
import type { ReadingHints } from '../../formats/learning/learning-file.js';
import { type Place, type PlacedFile, withPlaces } from '../core/places.js';

export interface Reading {
  content: FileContent;
  encoding?: string;
  hints: ReadingHints;
  now: Date;
}

export interface ReadFile {
  file: PlacedFile;
  /** Of its text, and so the same however that was sent. */
  fingerprint: string;
}

/** An error would lose its class on the way between threads, so one that is meant for the caller goes as data. */
export type Outcome = ReadFile | Pick<PublicError, 'code' | 'message' | 'details'>;

async function parse({
  content,
  encoding,
  hints,
  now,
}: Reading): Promise<ReturnType<typeof withPlaces> & { text: string }> {
  const { text, notes } = await readContent(content, encoding);
  const file = readLearningFile(text, hints) ?? (await readDocument(text, now));
  return { text, ...withPlaces({ ...file, notes: [...notes, ...file.notes] }) };
}

export async function read(reading: Reading): Promise<Outcome> {
  try {
    const { data, text } = await parse(reading);
    return { file: data, fingerprint: digest(text) };
  } catch (error) {
    if (!(error instanceof PublicError)) throw error;
    return { code: error.code, message: error.message, details: error.details };
  }
}

export async function findLines(
  reading: Reading & { places: (Place | undefined)[] },
): Promise<(number | undefined)[]> {
  const { lineOf } = await parse(reading);
  return reading.places.map((place) => (place === undefined ? undefined : lineOf(place)));
}
