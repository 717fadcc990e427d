// A row with no id is known again by what it says, its comments aside. A dated one is the same in any file, so that a class's
// growing spreadsheet can be imported under a new name. An undated one is the same only within its document.

import type { ClaimRecord, VerificationRecord } from '../../trust/core/events.js';
import { idMaker } from './identity.js';
import type { PlacedEvents } from './places.js';

/** `replacedIds` are passed over, so that a mark which is corrected and then put back counts again. */
export function identifiedVerifications(
  file: PlacedEvents,
  documentId: string,
  replacedIds: ReadonlySet<string>,
): (VerificationRecord & { id: string })[] {
  const newId = idMaker('verification', replacedIds);
  return file.verifications.map(({ value }) => {
    const { personId, conceptId, modality, result, timestamp = documentId } = value;
    const content = [personId, conceptId, modality, result, timestamp];
    return { ...value, id: value.id ?? newId(JSON.stringify(content)) };
  });
}

export function identifiedClaims(file: PlacedEvents, documentId: string): (ClaimRecord & { id: string })[] {
  const newId = idMaker('claim');
  return file.claims.map(({ value }) => {
    const { personId, conceptId, confidence, timestamp = documentId } = value;
    return { ...value, id: newId(JSON.stringify([personId, conceptId, confidence, timestamp])) };
  });
}
