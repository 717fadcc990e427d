import { at } from '../common/collections.js';
import { atLine, badInput, type PublicError } from '../common/errors.js';
import { limitExceeded, LIMITS } from '../common/limits.js';
import { caption } from '../common/text.js';
import { check, fieldName, type Path } from '../common/validation.js';
import type { ConceptRecord } from '../concepts/core/records.js';
import {
  beliefIdsIn,
  type LinkRecord,
  type PersonRecord,
  type StatementKind,
  type StatementRecord,
} from '../debate/model/records.js';
import { idsWithPremises, roots } from '../debate/model/topology.js';
import { IndexedDebate } from '../debate/scoring/indexed-debate.js';
import type { WholeQuestion } from '../decisions/core/findings.js';
import { type DetectedDraft, readDraft } from './detect.js';
import type { Draft } from './draft.js';
import { ImportNotes } from './import-notes.js';
import { checkedQuestions } from './question-rules.js';
import { evidenceRule, FIELDS_OF_KIND, SCORE_FIELDS, statementRule } from './statement-rules.js';

export interface DocumentStatement extends StatementRecord {
  key?: string;
}

/** A file that has been read and checked. Unless it keeps its ids, they mean nothing outside it yet. */
export interface Document {
  format: string;
  keepsIds: boolean;
  statements: DocumentStatement[];
  links: LinkRecord[];
  questions: WholeQuestion[];
  people: PersonRecord[];
  /** Those that its statements are about, for a graph that lacks them. */
  concepts: ConceptRecord[];
  notes: string[];
  /** Finding a line in JSON is slow, so it is done only for an error. */
  lineOfLink?: (link: LinkRecord) => number | undefined;
}

/** More kinds of unknown field than this are counted together. */
const NAMED_FIELDS = 10;

export function linkKey({ fromId, toId }: Pick<LinkRecord, 'fromId' | 'toId'>): string {
  return `${fromId.length} ${fromId}${toId}`;
}

/** The statements that more than one link leaves. */
function sharedSourceIds(links: LinkRecord[]): Set<string> {
  const [seen, shared] = [new Set<string>(), new Set<string>()];
  for (const { fromId } of links) (seen.has(fromId) ? shared : seen).add(fromId);
  return shared;
}

function distinctLinks(links: LinkRecord[], notes: ImportNotes): LinkRecord[] {
  const kept: LinkRecord[] = [];
  // Most links are the only one from their statement. They can repeat none, and so need no key.
  const sharedIds = sharedSourceIds(links);
  const places = new Map<string, number>();
  for (const link of links) {
    const key = sharedIds.has(link.fromId) ? linkKey(link) : undefined;
    const place = key === undefined ? undefined : places.get(key);
    if (link.fromId === link.toId) notes.count('Links from a statement to itself, skipped');
    else if (place === undefined) {
      if (key !== undefined) places.set(key, kept.length);
      kept.push(link);
    } else if (at(kept, place).stance === link.stance) {
      notes.count('Repeated links, skipped');
      if (link.premise) kept[place] = { ...at(kept, place), premise: true };
    } else notes.count('Links that contradict an earlier one between the same statements, skipped');
  }
  return kept;
}

/** Only an argument has premises. Where the file calls their target a belief, they are plain supporters. */
function withoutPremisesOfBeliefs(
  links: LinkRecord[],
  statements: DocumentStatement[],
  notes: ImportNotes,
): LinkRecord[] {
  const beliefIds = beliefIdsIn(statements);
  return links.map((link) => {
    const { premise, ...plain } = link;
    if (!premise || !beliefIds.has(link.toId)) return link;
    notes.count('Premises of a belief, read as plain support');
    return plain;
  });
}

function countUnknownFields({ statements, structuralFields }: Draft, notes: ImportNotes): void {
  const named = new Set<string>();
  const countIn = (fields: object, known: object): void => {
    for (const field in fields) {
      if (Object.hasOwn(known, field)) continue;
      if (!SCORE_FIELDS.has(field) && named.size < NAMED_FIELDS) named.add(field);
      if (SCORE_FIELDS.has(field)) notes.count('Scores in the file, ignored because they are computed');
      else if (named.has(field)) notes.count(`Unknown field ${JSON.stringify(caption(field))}, ignored`);
      else notes.count('Other unknown fields, ignored');
    }
  };
  const known = { ...statementRule.shape, ...structuralFields };
  for (const { fields } of statements) {
    countIn(fields, known);
    if (Array.isArray(fields.evidence))
      for (const item of fields.evidence) countIn(item as object, evidenceRule.shape);
  }
}

function* datesOf({
  createdAt,
  evidence = [],
  votes = [],
}: Partial<StatementRecord>): Generator<[Date | undefined, Path]> {
  yield [createdAt, ['createdAt']];
  for (const [index, item] of evidence.entries())
    yield [item.publishedAt, ['evidence', index, 'publishedAt']];
  for (const [index, vote] of votes.entries()) yield [vote.castAt, ['votes', index, 'castAt']];
}

/** Leaves out what is empty, and what only the other kind of statement carries. */
function fieldsFor(
  kind: StatementKind,
  fields: Record<string, unknown>,
  notes: ImportNotes,
): Record<string, unknown> {
  const [foreign, holder] =
    kind === 'BELIEF' ? [FIELDS_OF_KIND.ARGUMENT, 'beliefs'] : [FIELDS_OF_KIND.BELIEF, 'arguments'];
  const kept: Record<string, unknown> = {};
  for (const field in fields) {
    const value = fields[field];
    const size = Array.isArray(value) ? value.length : Number(value !== undefined);
    if (field in foreign)
      notes.count(`Entries under "${field}" on ${holder}, which carry none, skipped`, size);
    else if (size > 0) kept[field] = value;
  }
  return kept;
}

function checkedStatements(
  draft: DetectedDraft,
  links: LinkRecord[],
  now: Date,
  notes: ImportNotes,
): DocumentStatement[] {
  let beliefIds: Set<string> | undefined;
  const withPremises = idsWithPremises(links);
  const inferKind = (id: string): StatementKind => {
    if (withPremises.has(id)) return 'ARGUMENT';
    beliefIds ??= roots(
      draft.statements.map((statement) => statement.id),
      links,
    );
    return beliefIds.has(id) ? 'BELIEF' : 'ARGUMENT';
  };
  return draft.statements.map(({ id, key, line, fields: unchecked }, index) => {
    const located = (errorAt: (path: Path) => PublicError, path: Path): PublicError => {
      const fullPath = draft.lineOf ? ['statements', index, ...path] : path;
      return atLine(line ?? draft.lineOf?.(fullPath), errorAt(fullPath));
    };
    const fields = check(statementRule, unchecked, located);
    for (const [date, path] of datesOf(fields)) {
      if (date && date > now)
        throw located((fullPath) => badInput(fieldName(fullPath), 'must not be in the future'), path);
    }
    const kind = fields.kind ?? inferKind(id);
    return {
      id,
      ...(key !== undefined && { key }),
      kind,
      text: fields.text,
      ...fieldsFor(kind, fields, notes),
    };
  });
}

/** The error for a link whose target is nowhere to be found. */
export function danglingLink({ fromId, toId }: LinkRecord): PublicError {
  const [from, to] = [JSON.stringify(fromId), JSON.stringify(toId)];
  return badInput('toId', `must name a statement, but ${from} bears on ${to} and there is none with that id`);
}

function lineOfLink(draft: DetectedDraft, link: LinkRecord): number | undefined {
  const index = draft.links.findIndex((each) => linkKey(each) === linkKey(link));
  return draft.lineOf?.(['links', index, 'toId']);
}

/** Reads a file in any format. Whatever is skipped or reshaped is counted in the notes. */
export async function readDocument(text: string, now: Date, { isLimited = true } = {}): Promise<Document> {
  const draft = await readDraft(text);
  if (isLimited && draft.statements.length > LIMITS.importStatements) {
    throw limitExceeded(
      'importStatements',
      `A file of ${draft.statements.length.toLocaleString('en')} statements`,
    );
  }
  const notes = new ImportNotes();
  const distinct = distinctLinks(draft.links, notes);
  const statements = checkedStatements(draft, distinct, now, notes);
  const links = withoutPremisesOfBeliefs(distinct, statements, notes);
  countUnknownFields(draft, notes);
  const distinctTexts = new Set(statements.map((statement) => statement.text)).size;
  notes.count("Statements that repeat another's text, kept", statements.length - distinctTexts);
  notes.count('Arguments that reach no belief, kept', IndexedDebate.of({ statements, links }).countOrphans());
  const { format, keepsIds, people = [], concepts = [] } = draft;
  return {
    format,
    keepsIds,
    statements,
    links,
    questions: checkedQuestions(draft, statements, now),
    people,
    concepts,
    notes: [...draft.notes, ...notes.list()],
    lineOfLink: (link) => lineOfLink(draft, link),
  };
}
