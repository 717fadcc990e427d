// How records lie on nodes. People read these in Neo4j Browser, so every property is a native value.

import { caption } from '../../common/text.js';
import type { Condition, EvidenceRecord, StakeholderImpact, StatementRecord } from '../model/records.js';
import type { ArgumentFigures, BeliefFigures } from '../scoring/figures.js';
import type { EvidenceFigures } from '../scoring/intrinsic-figures.js';
import type { LifecycleInfo } from '../scoring/lifecycle-info.js';

/** Where a statement or a piece of evidence came from. */
export interface Origin {
  /** The document that it was imported from. */
  documentId?: string;
  /** A fingerprint of the input that made it, by which the same input is known again. */
  inputDigest?: string;
}

export interface StatementOrigin extends Origin {
  /** What its document identifies it by, such as a title. */
  sourceKey?: string;
  /** A fingerprint of its text in its document, by which it is matched even if a moderator has reworded it. */
  sourceText?: string;
  /** Fingerprints of the fields that its document sets, by which an edit of the file is told from a moderator's. */
  importedFields?: string[];
}

interface Content extends StatementOrigin {
  id: string;
  /** Its caption in Neo4j Browser. */
  name?: string;
  text: string;
  title?: string;
  authorId?: string;
  createdAt: Date;
  held?: true;
  holdReason?: string;
  givenCoherence?: number;
  givenLinkage?: number;
  givenImportance?: number;
  fallacies?: string[];
  conditions?: string[];
  conditionValidities?: number[];
  otherwiseValidity?: number;
  stakeholders?: string[];
  stakeholderMagnitudes?: number[];
  authorExpertise?: number;
  /** Set once someone other than its author has edited it. */
  moderated?: true;
}

export type StoredBelief = Content & BeliefFigures;
export type StoredArgument = Content & ArgumentFigures & Partial<LifecycleInfo> & { agesAt?: Date };
export type StoredStatement = StoredBelief | StoredArgument;

export interface StoredEvidence extends EvidenceFigures, Origin {
  argumentId: string;
  authorId?: string;
  title: string;
  url?: string;
  givenQuality?: number;
  publishedAt?: Date;
  position: number;
}

export type Properties = Record<string, unknown>;

/** The fields of a record that lie on its own node. */
export type ContentFields = Omit<
  StatementRecord,
  'id' | 'kind' | 'authorId' | 'conceptIds' | 'evidence' | 'votes' | 'ratings'
>;

const PROPERTIES: { [Field in keyof ContentFields]-?: (value: ContentFields[Field]) => Properties } = {
  text: (text) => ({ text }),
  title: (title) => ({ title }),
  createdAt: (createdAt) => ({ createdAt }),
  held: (held) => ({ held: held === true ? true : undefined }),
  holdReason: (holdReason) => ({ holdReason }),
  prior: (prior) => ({ prior }),
  coherence: (givenCoherence) => ({ givenCoherence }),
  linkage: (givenLinkage) => ({ givenLinkage }),
  importance: (givenImportance) => ({ givenImportance }),
  fallacies: (fallacies) => ({ fallacies }),
  conditions: (conditions) => ({
    conditions: conditions?.map(({ text }) => text),
    conditionValidities: conditions?.map(({ validity }) => validity),
  }),
  otherwiseValidity: (otherwiseValidity) => ({ otherwiseValidity }),
  stakeholderImpacts: (impacts) => ({
    stakeholders: impacts?.map(({ stakeholder }) => stakeholder),
    stakeholderMagnitudes: impacts?.map(({ magnitude }) => magnitude),
  }),
  authorExpertise: (authorExpertise) => ({ authorExpertise }),
  authored: (authored) => ({ authored }),
};

export const CONTENT_FIELDS = Object.keys(PROPERTIES) as (keyof ContentFields)[];

/** The properties for the fields that are there. A field that is there and undefined removes its properties. */
export function contentProperties(fields: Partial<ContentFields>): Properties {
  const properties: Properties = {};
  for (const field of CONTENT_FIELDS) {
    if (field in fields) Object.assign(properties, PROPERTIES[field](fields[field] as never));
  }
  return properties;
}

export function captionOf({ title, text }: Pick<StatementRecord, 'title' | 'text'>): string {
  return caption(title ?? text);
}

export function conditionsOf({ conditions = [], conditionValidities = [] }: Partial<Content>): Condition[] {
  return conditions.map((text, index) => ({ text, validity: conditionValidities[index] ?? 0 }));
}

export function impactsOf({ stakeholders = [], stakeholderMagnitudes = [] }: Content): StakeholderImpact[] {
  return stakeholders.map((stakeholder, index) => ({
    stakeholder,
    magnitude: stakeholderMagnitudes[index] ?? 0,
  }));
}

export function contentOf(node: StoredStatement): ContentFields {
  const { text, title, createdAt, held, holdReason, fallacies, otherwiseValidity, authorExpertise } = node;
  if (node.kind === 'BELIEF') return { text, title, createdAt, held, holdReason, prior: node.prior };
  return {
    text,
    title,
    createdAt,
    held,
    holdReason,
    coherence: node.givenCoherence,
    linkage: node.givenLinkage,
    importance: node.givenImportance,
    fallacies,
    conditions: node.conditions && conditionsOf(node),
    otherwiseValidity,
    stakeholderImpacts: node.stakeholders && impactsOf(node),
    authorExpertise,
    authored: node.authored || undefined,
  };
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
