// Concepts, their links and bundles are shared between documents. The file that was imported last decides what
// one says, and it goes when the last file that had it drops it. What was made through the API never goes.

import type { ImportCounts } from './report.js';

interface Shared {
  /** The documents that have it. What was made through the API has no such list. */
  documentIds?: string[];
}

export interface SharedPlan<Entry> {
  /** To be stored as they are here. */
  saved: (Entry & Shared)[];
  removed: Entry[];
  counts: ImportCounts;
}

interface Kind<Entry> {
  keyOf: (entry: Entry) => string;
  /** Whether the file's entry adds nothing to the stored one. */
  isSame: (given: Entry, stored: Entry) => boolean;
}

/** `stored` must have what the file names and what the document had before, as far as those exist. */
export function planShared<Entry extends object>(
  documentId: string,
  given: readonly Entry[],
  stored: readonly (Entry & Shared)[],
  { keyOf, isSame }: Kind<Entry>,
): SharedPlan<Entry> {
  const unmatched = new Map(stored.map((entry) => [keyOf(entry), entry]));
  const counts = { created: 0, updated: 0, removed: 0, unchanged: 0 };
  const saved: SharedPlan<Entry>['saved'] = [];
  for (const entry of given) {
    const known = unmatched.get(keyOf(entry));
    unmatched.delete(keyOf(entry));
    const isKept = known && isSame(entry, known);
    counts[isKept ? 'unchanged' : known ? 'updated' : 'created']++;
    const documentIds = known
      ? known.documentIds && [...new Set([...known.documentIds, documentId])]
      : [documentId];
    if (!isKept) saved.push({ ...entry, documentIds });
    else if (documentIds?.length !== known.documentIds?.length) saved.push({ ...known, documentIds });
  }
  const removed: Entry[] = [];
  for (const entry of unmatched.values()) {
    const documentIds = entry.documentIds?.filter((id) => id !== documentId);
    if (documentIds?.length === 0) removed.push(entry);
    else saved.push({ ...entry, documentIds });
  }
  return { saved, removed, counts: { ...counts, removed: removed.length } };
}
