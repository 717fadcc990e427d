import { z } from 'zod';
import { allOptional, numberFrom, object, positiveNumber, validate } from '../../common/validation.js';
import { MODALITIES } from '../../trust/core/events.js';
import type { ImportNotes } from '../import-notes.js';
import { DATE_ORDERS, PREREQUISITE_COLUMNS, type ReadingHints } from './learning-file.js';
import { choice } from './values.js';

const hintsRule = object(
  allOptional({
    prerequisiteColumn: choice(PREREQUISITE_COLUMNS),
    dateOrder: choice(DATE_ORDERS),
    modality: choice(MODALITIES),
    // Someone who writes 0.7 means 70.
    passMark: numberFrom(0, 100).pipe(z.number().gt(1, 'must be a percentage above 1, such as 70')),
    outOf: positiveNumber,
  }),
);

/** Takes the hints out of a request, and checks them. */
export function checkedHints(request: object): ReadingHints {
  return validate(hintsRule, request);
}

export function modalityOf(
  { modality }: ReadingHints,
  notes: ImportNotes,
): NonNullable<ReadingHints['modality']> {
  if (!modality) notes.count('Results with no modality, recorded as grill:recall');
  return modality ?? 'GRILL_RECALL';
}
