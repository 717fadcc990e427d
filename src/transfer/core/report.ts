import { sum } from '../../common/collections.js';

export interface Counts {
  created: number;
  updated: number;
  removed: number;
  unchanged: number;
}

/** What importing a file did. */
export interface Outcome extends Counts {
  format: string;
  notes: string[];
}

export interface ImportReport extends Outcome {
  documentId: string;
}

export function describeCounts({ created, updated, removed, unchanged }: Counts): string {
  return Object.entries({ created, updated, removed, unchanged })
    .map(([name, count]) => `${count.toLocaleString('en')} ${name}`)
    .join(', ');
}

export function totalOf(parts: readonly Counts[]): Counts {
  const total = (name: keyof Counts): number => sum(parts, (part) => part[name]);
  return {
    created: total('created'),
    updated: total('updated'),
    removed: total('removed'),
    unchanged: total('unchanged'),
  };
}
