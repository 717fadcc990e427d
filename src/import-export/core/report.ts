import { sum } from '../../common/collections.js';

export interface ImportCounts {
  created: number;
  updated: number;
  removed: number;
  unchanged: number;
}

export interface Reworded {
  statementId: string;
  before: string;
  after: string;
  stanceChanged: boolean;
}

/** What importing a file did. */
export interface ImportResult extends ImportCounts {
  format: string;
  notes: string[];
  reworded?: Reworded[];
  newPersonIds?: string[];
}

export interface ImportReport extends ImportResult {
  documentId: string;
  reworded: Reworded[];
  newPersonIds: string[];
}

export function describeCounts({ created, updated, removed, unchanged }: ImportCounts): string {
  return Object.entries({ created, updated, removed, unchanged })
    .map(([name, count]) => `${count.toLocaleString('en')} ${name}`)
    .join(', ');
}

export function totalOf(parts: readonly ImportCounts[]): ImportCounts {
  const total = (name: keyof ImportCounts): number => sum(parts, (part) => part[name]);
  return {
    created: total('created'),
    updated: total('updated'),
    removed: total('removed'),
    unchanged: total('unchanged'),
  };
}
