// What the readers of concept graphs and of events give. Every value in it has been checked.

import type { BundleRecord, ConceptLinkRecord, ConceptRecord } from '../../concepts/core/records.js';
import type { ClaimRecord, Modality, VerificationRecord } from '../../trust/core/events.js';

export const PREREQUISITE_COLUMNS = ['FIRST', 'SECOND'] as const;
export const DATE_ORDERS = ['DAY_FIRST', 'MONTH_FIRST'] as const;

/** What a file may leave open. */
export interface ReadingHints {
  prerequisiteColumn?: (typeof PREREQUISITE_COLUMNS)[number];
  dateOrder?: (typeof DATE_ORDERS)[number];
  /** For results that name none. */
  modality?: Modality;
  /** The percentage from which a mark is demonstrated. */
  passMark?: number;
  /** The maximum of plain marks, where the sheet gives none. */
  outOf?: number;
}

export interface Located<Value> {
  value: Value;
  /** Finding a line in JSON is slow, so it is done only for an error. */
  line: () => number | undefined;
}

/** No concept, link or bundle is there twice, and no link leads from a concept to itself. */
export interface ConceptFile {
  kind: 'concepts';
  format: string;
  concepts: Located<ConceptRecord>[];
  links: Located<ConceptLinkRecord>[];
  bundles: Located<BundleRecord>[];
  /** A file of links alone brings its concepts into being by naming them. In any other, that is a mistake. */
  linksOnly: boolean;
  notes: string[];
}

export interface EventFile {
  kind: 'events';
  format: string;
  /** A markbook brings its topics into being, and is the whole truth about its results. */
  isMarkbook?: boolean;
  verifications: Located<VerificationRecord>[];
  claims: Located<ClaimRecord>[];
  notes: string[];
}

export type LearningFile = ConceptFile | EventFile;
