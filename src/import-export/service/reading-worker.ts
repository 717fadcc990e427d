// Runs in a thread of the pool in reading.ts.

import { PublicError } from '../../common/errors.js';
import { readDocument } from '../../formats/document.js';
import { readLearningFile } from '../../formats/learning/detect.js';
import type { ReadingHints } from '../../formats/learning/learning-file.js';
import { type Place, type PlacedFile, withPlaces } from '../core/places.js';

export interface Reading {
  content: string;
  hints: ReadingHints;
  now: Date;
}

/** An error would lose its class on the way between threads, so one that is meant for the caller goes as data. */
export type Outcome = { file: PlacedFile } | Pick<PublicError, 'code' | 'message' | 'details'>;

async function parse({ content, hints, now }: Reading): Promise<ReturnType<typeof withPlaces>> {
  return withPlaces(readLearningFile(content, hints) ?? (await readDocument(content, now)));
}

export async function read(reading: Reading): Promise<Outcome> {
  try {
    return { file: (await parse(reading)).data };
  } catch (error) {
    if (!(error instanceof PublicError)) throw error;
    return { code: error.code, message: error.message, details: error.details };
  }
}

export async function findLine(reading: Reading & { place: Place }): Promise<number | undefined> {
  return (await parse(reading)).lineOf(reading.place);
}
