// How statements, evidence and questions lie on nodes. People read these in Neo4j Browser, so every property is a native value.

import { caption } from '../common/text.js';
import { type Content, CONTENT_FIELD_NAMES, CONTENT_FIELDS } from './model/fields.js';
import { unindexedWordsOf } from './model/folding.js';
import type { DecisionRecord, Option, QuestionRecord } from './model/questions.js';
import type { ArgumentFigure, EvidenceRecord, Link, LinkRecord } from './model/records.js';
import type { ArgumentFigures, BeliefFigures } from './scoring/figures.js';
import type { EvidenceFigures } from './scoring/intrinsic-figures.js';
import type { LifecycleInfo } from './scoring/lifecycle-info.js';

/** Where a statement or a piece of evidence came from. */
export interface Origin {
  /** The document that it was imported from. */
  documentId?: string;
  /** A fingerprint of the input that made it, by which the same input is known again. */
  inputDigest?: string;
  /** Set if a contributor imported it as their own work. */
  contributed?: true;
}

export interface StatementOrigin extends Origin {
  /** What its document identifies it by, such as a title. */
  sourceKey?: string;
  /** A fingerprint of its text in its document, by which it is matched even if a moderator has reworded it. */
  sourceText?: string;
  /** Fingerprints of the fields that its document sets, by which an edit of the file is told from a moderator's. */
  importedFields?: string[];
}

type Native = string | number | boolean | Date | string[] | number[] | undefined;
type NestedField = { [Name in keyof Content]-?: Content[Name] extends Native ? never : Name }[keyof Content];

/**
 * A field lies in the property of its own name, but for these. The figure that results from a given one and the
 * ratings takes its name, and a list of objects is a list for each of their keys.
 */
const STORED_AS = {
  coherence: 'givenCoherence',
  linkage: 'givenLinkage',
  importance: 'givenImportance',
  conditions: { text: 'conditions', validity: 'conditionValidities' },
  stakeholderImpacts: { stakeholder: 'stakeholders', magnitude: 'stakeholderMagnitudes' },
} as const satisfies Record<ArgumentFigure, string> & Record<NestedField, object>;

interface StoredContent extends Omit<Content, keyof typeof STORED_AS>, StatementOrigin {
  id: string;
  /** Its caption in Neo4j Browser. */
  name?: string;
  /** What the full-text index needs beside the title and the text, such as "cafe" for "café". */
  foldedWords?: string;
  authorId?: string;
  createdAt: Date;
  givenCoherence?: number;
  givenLinkage?: number;
  givenImportance?: number;
  conditions?: string[];
  conditionValidities?: number[];
  stakeholders?: string[];
  stakeholderMagnitudes?: number[];
  /** Set once someone other than its author has edited it. */
  moderated?: true;
}

export type StoredBelief = StoredContent & BeliefFigures;
export type StoredArgument = StoredContent & ArgumentFigures & Partial<LifecycleInfo> & { agesAt?: Date };
export type StoredStatement = StoredBelief | StoredArgument;

/** What a list of reasons usually shows of a statement, and what decides who sees it. */
export type StatementOutline = Pick<
  StoredStatement,
  'id' | 'kind' | 'text' | 'title' | 'standing' | 'strength' | 'weightedScore' | 'held' | 'authorId'
>;

/** What the cache keeps. Pages, rescoring and explanations are all made of these. */
export interface StatementWithLinks {
  id: string;
  /** Without its caption, its folded words and its origin. */
  node: StoredStatement;
  /** The links into it, from held statements too. */
  reasons: readonly Required<Link>[];
  targets: readonly Required<Link>[];
}

export interface StoredLink extends LinkRecord {
  documentId?: string;
}

export interface StoredEvidence extends EvidenceFigures, Origin {
  argumentId: string;
  authorId?: string;
  title: string;
  url?: string;
  givenQuality?: number;
  publishedAt?: Date;
  position: number;
}

export interface StoredDecision extends DecisionRecord {
  questionId: string;
}

/** A question as one viewer sees it. */
export interface StoredQuestion extends QuestionRecord, Origin {
  createdAt: Date;
  /** The highest standing first. Each has the document that made it an option, if one did. */
  options: (Option & { documentId?: string })[];
  latest?: StoredDecision;
  isDecidedByOthers: boolean;
}

/** What a decision keeps of its report. */
export interface StoredReport {
  /** JSON. */
  content: string;
  quotedIds: string[];
}

export type Properties = Record<string, unknown>;
/** Properties to set on the node with that id. One that is undefined is removed. */
export type Update = Properties & { id: string };

function placeOf(field: keyof Content): string | Record<string, string> {
  return field in STORED_AS ? STORED_AS[field as keyof typeof STORED_AS] : field;
}

export const CONTENT_PROPERTIES = CONTENT_FIELD_NAMES.map(placeOf).flatMap((place) =>
  typeof place === 'string' ? place : Object.values(place),
);

/** The properties for the fields that are there. A field that is there and undefined removes its properties. */
export function contentProperties(fields: Partial<Content>): Properties {
  const properties: Properties = {};
  for (const field of CONTENT_FIELD_NAMES) {
    if (!(field in fields)) continue;
    const [place, value] = [placeOf(field), fields[field]];
    if (typeof place === 'string') properties[place] = value;
    else
      for (const [key, name] of Object.entries(place))
        properties[name] = (value as Properties[] | undefined)?.map((item) => item[key]);
  }
  // Queries ask whether it is there.
  if (properties.held === false) properties.held = undefined;
  return properties;
}

export function fieldOf<Field extends keyof Content>(node: object, field: Field): Content[Field] {
  const [place, properties] = [placeOf(field), node as Properties];
  if (typeof place === 'string') return properties[place] as Content[Field];
  const columns = Object.entries(place).map(([key, name]) => ({
    key,
    values: properties[name] as unknown[] | undefined,
  }));
  return columns[0]?.values?.map((_, index) =>
    Object.fromEntries(columns.map(({ key, values }) => [key, values?.[index] ?? 0])),
  ) as Content[Field];
}

export function contentOf(node: StoredStatement): Content {
  // A node that was made by hand may have no kind until it is first scored.
  const fields = Object.keys(
    CONTENT_FIELDS[node.kind === 'BELIEF' ? 'BELIEF' : 'ARGUMENT'],
  ) as (keyof Content)[];
  const content = Object.fromEntries(fields.map((field) => [field, fieldOf(node, field)])) as Content;
  // Scoring stores this on every argument, and an export says it only of those that are.
  if (content.authored === false) content.authored = undefined;
  return content;
}

/** The properties that follow from a statement's title and text. Whatever stores either must store these too. */
export function wordingProperties({
  title,
  text,
}: Pick<Content, 'title' | 'text'>): Pick<StoredContent, 'name' | 'foldedWords'> {
  const words = unindexedWordsOf(`${title ?? ''} ${text}`);
  return { name: caption(title ?? text), foldedWords: words.length > 0 ? words.join(' ') : undefined };
}

export function evidenceProperties({ title, url, quality, publishedAt }: EvidenceRecord): Properties {
  return { name: caption(title), title, url, givenQuality: quality, publishedAt };
}

export function evidenceRecordOf({
  id,
  title,
  url,
  givenQuality,
  publishedAt,
  authorId,
}: StoredEvidence): EvidenceRecord {
  return { id, title, url, quality: givenQuality, publishedAt, authorId };
}
