// The files that are being imported, each from its preview to its result.

import { useRef, useState } from 'react';
import { useClient } from 'urql';
import { graphql, type ResultOf } from '../api/graphql.js';
import type { Modality } from '../class/modalities.js';
import { useSession } from '../session/session.js';

const IMPORT = graphql(`
  mutation Import(
    $content: String!
    $documentId: ID
    $dryRun: Boolean!
    $prerequisiteColumn: PrerequisiteColumn
    $dateOrder: DateOrder
    $outOf: Float
    $passMark: Float
    $modality: Modality
    $encoding: String
  ) {
    importDocument(
      content: $content
      base64: true
      documentId: $documentId
      dryRun: $dryRun
      prerequisiteColumn: $prerequisiteColumn
      dateOrder: $dateOrder
      outOf: $outOf
      passMark: $passMark
      modality: $modality
      encoding: $encoding
    ) {
      documentId
      format
      created
      updated
      removed
      unchanged
      notes
      newPersonIds
      reworded {
        statementId
        before
        after
        stanceChanged
      }
      questions {
        id
        text
      }
      beliefs(first: 5) {
        totalCount
        nodes {
          id
          text
        }
      }
    }
  }
`);

export type Report = ResultOf<typeof IMPORT>['importDocument'];

/** What the user says about a file, where the file does not. */
export interface Reading {
  documentId: string;
  prerequisiteColumn?: 'FIRST' | 'SECOND';
  dateOrder?: 'DAY_FIRST' | 'MONTH_FIRST';
  outOf?: number;
  passMark?: number;
  modality?: Modality;
  encoding?: string;
}

export interface Entry {
  key: number;
  file: File;
  reading: Reading;
  stage: 'reading' | 'previewed' | 'importing' | 'imported';
  report?: Report;
  error?: unknown;
}

export type Kind = 'debate' | 'results' | 'topics';

export function kindOf({ format }: Report): Kind {
  if (['kialo', 'argdown', 'aif', 'reasongraph'].includes(format)) return 'debate';
  return ['markbook', 'events'].includes(format) ? 'results' : 'topics';
}

/** Whether importing it would take away or reword what is there. Such a file is never imported along with others. */
export function isDrastic({ removed, reworded }: Report): boolean {
  return removed > 0 || reworded.length > 0;
}

/** The most that the service takes from anyone. A larger file is not worth reading into memory. */
const MOST_MEGABYTES = 20;

/** The service works out the encoding, so the bytes go as they are. */
function base64Of(file: File): Promise<string> {
  if (file.size > MOST_MEGABYTES * 2 ** 20)
    return Promise.reject(new Error(`That is too large. No file may have more than ${MOST_MEGABYTES} MB.`));
  return new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve((reader.result as string).replace(/^data:.*?(?:;base64,|$)/, ''));
    reader.onerror = () =>
      reject(new Error('It cannot be read. If you have changed it since, choose it again.'));
    reader.readAsDataURL(file);
  });
}

export interface Importer {
  entries: readonly Entry[];
  /** Those that can be imported with no further look. */
  ready: readonly Entry[];
  add: (files: readonly File[]) => void;
  reread: (entry: Entry, reading: Partial<Reading>) => void;
  importAll: (entries: readonly Entry[]) => void;
  dismiss: (entry: Entry) => void;
}

export function useImporter(): Importer {
  const [client, { changed }] = [useClient(), useSession()];
  const [entries, setEntries] = useState<readonly Entry[]>([]);
  // The work goes on across renders, one request at a time, and each step needs the entries as they are by then.
  const work = useRef({ entries, queue: Promise.resolve<unknown>(undefined), lastKey: 0 }).current;
  const set = (next: readonly Entry[]): void => setEntries((work.entries = next));
  const update = (key: number, changes: Partial<Entry>): void =>
    set(work.entries.map((entry) => (entry.key === key ? { ...entry, ...changes } : entry)));
  const enqueue = (job: () => Promise<unknown>): void => void (work.queue = work.queue.then(job));

  async function send(key: number, dryRun: boolean): Promise<Report | undefined> {
    const entry = work.entries.find((each) => each.key === key);
    if (!entry) return undefined;
    try {
      const { data, error } = await client.mutation(IMPORT, {
        ...entry.reading,
        content: await base64Of(entry.file),
        dryRun,
      });
      if (error) throw error;
      update(key, {
        stage: dryRun ? 'previewed' : 'imported',
        report: data?.importDocument,
        error: undefined,
      });
      return data?.importDocument;
    } catch (error) {
      update(key, { stage: 'previewed', report: undefined, error });
      return undefined;
    }
  }

  function preview(key: number): void {
    update(key, { stage: 'reading' });
    enqueue(() => send(key, true));
  }

  function importAll(chosen: readonly Entry[]): void {
    // Results name topics, so the topics go first.
    const isLate = ({ report }: Entry): number => Number(!report || kindOf(report) !== 'topics');
    for (const { key } of chosen) update(key, { stage: 'importing' });
    enqueue(async () => {
      for (const [place, { key }] of chosen.toSorted((a, b) => isLate(a) - isLate(b)).entries()) {
        // What has just been imported may have changed what this one would do.
        const fresh = place > 0 ? await send(key, true) : undefined;
        if (place > 0 && (!fresh || isDrastic(fresh))) continue;
        update(key, { stage: 'importing' });
        await send(key, false);
      }
      changed();
      for (const { key, stage } of work.entries)
        if (stage === 'previewed' && !chosen.some((each) => each.key === key)) preview(key);
    });
  }

  return {
    entries,
    ready: entries.filter(({ stage, report }) => stage === 'previewed' && report && !isDrastic(report)),
    add(files) {
      const added = files.map((file): Entry => ({
        key: ++work.lastKey,
        file,
        reading: { documentId: file.name },
        stage: 'reading',
      }));
      // A file that is chosen again has been corrected, and takes the place of its earlier self.
      const kept = work.entries.filter(
        ({ file, stage }) => stage === 'importing' || !files.some(({ name }) => name === file.name),
      );
      set([...added, ...kept]);
      for (const { key } of added) preview(key);
    },
    reread({ key, reading }, changes) {
      update(key, { reading: { ...reading, ...changes } });
      preview(key);
    },
    importAll,
    dismiss: ({ key }) => set(work.entries.filter((entry) => entry.key !== key)),
  };
}
