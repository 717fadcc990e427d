// A file is read in another thread, and comes back as plain data. An error about one of its entries names that entry
// by its place, and its line is looked up afterwards.

import { PublicError } from '../../common/errors.js';
import type { LinkRecord } from '../../debate/model/records.js';
import type { Document } from '../../formats/document.js';
import type { ConceptFile, EventFile, LearningFile, Located } from '../../formats/learning/learning-file.js';

/** The position of an entry among all of a file's, or a link of a debate. */
export type Place = number | LinkRecord;

export interface Placed<Value> {
  value: Value;
  place: number;
}

type WithPlaces<File> = {
  [Key in keyof File]: File[Key] extends Located<infer Value>[] ? Placed<Value>[] : File[Key];
};

export type PlacedConcepts = WithPlaces<ConceptFile>;
export type PlacedEvents = WithPlaces<EventFile>;
export type PlacedFile = Document | PlacedConcepts | PlacedEvents;

export interface Fault {
  place: Place | undefined;
  error: PublicError;
}

export class PlacedError extends PublicError {
  /** `others` are further entries that are wrong, for the same error to name. */
  constructor(
    readonly place: Place | undefined,
    { code, message, details }: PublicError,
    readonly others: readonly Fault[] = [],
  ) {
    super(code, message, details);
  }
}

/** Parts a file into its data, and the function that finds the line of a place in it. */
export function withPlaces(file: Document | LearningFile): {
  data: PlacedFile;
  lineOf: (place: Place) => number | undefined;
} {
  const lines: Located<unknown>['line'][] = [];
  const placed = <Value>(entries: Located<Value>[]): Placed<Value>[] =>
    entries.map(({ value, line }) => ({ value, place: lines.push(line) - 1 }));
  const lineOf = (place: Place): number | undefined =>
    typeof place === 'number' ? lines[place]?.() : (file as Document).lineOfLink?.(place);
  if (!('kind' in file)) return { data: { ...file, lineOfLink: undefined }, lineOf };
  const data =
    file.kind === 'concepts'
      ? { ...file, concepts: placed(file.concepts), links: placed(file.links), bundles: placed(file.bundles) }
      : { ...file, verifications: placed(file.verifications), claims: placed(file.claims) };
  return { data, lineOf };
}
