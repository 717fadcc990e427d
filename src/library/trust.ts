import { groupBy } from '../common/collections.js';
import { badInput, PublicError } from '../common/errors.js';
import { validate } from '../common/validation.js';
import type { BundleRecord, ConceptLinkRecord, ConceptRecord, TrustLevel } from '../concepts/core/records.js';
import { asText, type FileContent, isWorkbook } from '../formats/file-content.js';
import { readLearningFile } from '../formats/learning/detect.js';
import { checkedHints } from '../formats/learning/hints.js';
import type { LearningFile, Located, ReadingHints } from '../formats/learning/learning-file.js';
import type { ClaimRecord, VerificationRecord } from '../trust/core/events.js';
import { type TrustModel, trustModel } from '../trust/core/models.js';
import { Replay } from '../trust/core/replay.js';
import { SignalGraph } from '../trust/core/signal-graph.js';
import { readWorkbookNow } from './workbook.js';

export interface Concepts {
  format: string;
  notes: string[];
  concepts: ConceptRecord[];
  links: ConceptLinkRecord[];
  bundles: BundleRecord[];
}

export interface Events {
  format: string;
  notes: string[];
  verifications: VerificationRecord[];
  /** Self-assessments. */
  claims: ClaimRecord[];
}

export interface Trust {
  level: TrustLevel;
  confidence: number;
  decayedConfidence: number;
}

type Options<Hint extends keyof ReadingHints> = Pick<ReadingHints, Hint> & { encoding?: string };

function valuesOf<Value>(located: Located<Value>[]): Value[] {
  return located.map(({ value }) => value);
}

function fileOf<Kind extends LearningFile['kind']>(
  kind: Kind,
  content: FileContent,
  options: Options<keyof ReadingHints> = {},
): LearningFile & { kind: Kind } {
  const { text, notes } = isWorkbook(content) ? readWorkbookNow(content) : asText(content, options.encoding);
  const file = readLearningFile(text, checkedHints(options));
  if (file?.kind !== kind)
    throw new PublicError('BAD_USER_INPUT', `This is not a file of ${kind} in a known format.`);
  return { ...file, notes: [...notes, ...file.notes] } as LearningFile & { kind: Kind };
}

/** Reads a domain pack, an edge list or a Marble file. */
export function readConcepts(content: FileContent, options?: Options<'prerequisiteColumn'>): Concepts {
  const { format, notes, concepts, links, bundles } = fileOf('concepts', content, options);
  return { format, notes, concepts: valuesOf(concepts), links: valuesOf(links), bundles: valuesOf(bundles) };
}

/** Reads a markbook, or a table, JSON or JSON Lines of events. */
export function readEvents(
  content: FileContent,
  options?: Options<'dateOrder' | 'modality' | 'passMark' | 'outOf'>,
): Events {
  const { format, notes, verifications, claims } = fileOf('events', content, options);
  return { format, notes, verifications: valuesOf(verifications), claims: valuesOf(claims) };
}

/** One person's trust in each concept that their events reach. An event with no timestamp happens `at`. */
export function replayTrust(
  verifications: readonly VerificationRecord[],
  links: readonly ConceptLinkRecord[],
  { at = new Date(), model = 'CLASSIC' }: { at?: Date; model?: TrustModel } = {},
): Map<string, Trust> {
  validate(trustModel, model, 'model');
  if (new Set(verifications.map(({ personId }) => personId)).size > 1)
    throw badInput('verifications', "must be one person's: filter them by personId");
  const events = verifications.map(({ id = '', conceptId, modality, result, timestamp = at }, sequence) => ({
    id,
    conceptId,
    modality,
    result,
    at: timestamp.getTime(),
    sequence,
  }));
  const dependents = groupBy(
    links.filter(({ type }) => type === 'PREREQUISITE_OF'),
    ({ fromId }) => fromId,
  );
  const dependentCounts = new Map([...dependents].map(([id, { length }]) => [id, length]));
  const replay = new Replay(events, new SignalGraph({ links, dependentCounts }), model).playUntil(
    at.getTime(),
  );
  return new Map(
    replay.conceptIds().map((id) => {
      const { level, confidence, decayedConfidence } = replay.stateOf(id, at.getTime());
      return [id, { level, confidence, decayedConfidence }];
    }),
  );
}
