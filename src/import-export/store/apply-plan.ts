import { byId, chunks, required } from '../../common/collections.js';
import { digest } from '../../common/digest.js';
import type { Progress } from '../../common/steps.js';
import type { WriteTransaction } from '../../db/write-transaction.js';
import { type EvidenceRecord, peopleIn, type PersonRecord } from '../../debate/model/records.js';
import { endsOf } from '../../debate/model/topology.js';
import { lifecycleInfoAfter } from '../../debate/scoring/lifecycle-info.js';
import { scoreDebate, type Scores } from '../../debate/scoring/score-debate.js';
import { deleteEvidence, type PlacedEvidence, saveEvidence } from '../../debate/store/evidence.js';
import { createLinks, deleteLinks } from '../../debate/store/links.js';
import {
  captionOf,
  CONTENT_FIELDS,
  type ContentFields,
  contentOf,
  contentProperties,
  type StatementOrigin,
} from '../../debate/store/nodes.js';
import { saveRatings, saveReviews, saveVotes } from '../../debate/store/opinions.js';
import { wholeStatements } from '../../debate/store/scoring.js';
import {
  changeKinds,
  createStatements,
  deleteStatements,
  type NewStatement,
  saveAuthors,
  setProperties,
  statementsById,
} from '../../debate/store/statements.js';
import { replaceTopics } from '../../debate/store/topics.js';
import type { DocumentStatement } from '../../formats/document.js';
import { saveMentioned } from '../../people/store/people.js';
import { fingerprintsOf } from '../core/identity.js';
import { inputDigestOf, type Plan } from '../core/plan.js';
import { clearImportedOpinions } from './documents.js';

const ROWS_PER_PART = 2_000;

export interface Import {
  tx: WriteTransaction;
  documentId: string;
  progress?: Progress;
}

type EditedFields = Partial<ContentFields & Pick<DocumentStatement, 'conceptIds'>>;

/** "<field> <fingerprint>" for each field that the file sets. The text has a mark of its own. */
function fieldFingerprints(statement: DocumentStatement): string[] {
  const fields = [...CONTENT_FIELDS, 'conceptIds' as const].filter(
    (field) => field !== 'text' && field in statement,
  );
  return fields.map((field) => `${field} ${digest(statement[field])}`);
}

function originOf(statement: DocumentStatement, documentId: string): StatementOrigin {
  const { sourceKey, sourceText } = fingerprintsOf(statement);
  const marks = fieldFingerprints(statement);
  const importedFields = marks.length > 0 ? marks : undefined;
  return { documentId, sourceKey, sourceText, inputDigest: inputDigestOf(statement), importedFields };
}

/** Only what was edited in the file is written, so a moderator's edit of any other field stays. */
function editedFields({ statement, before }: Plan['rewritten'][number]): EditedFields {
  const [was, is] = [before.importedFields ?? [], fieldFingerprints(statement)];
  const edited = [...was, ...is]
    .filter((mark) => !was.includes(mark) || !is.includes(mark))
    .map((mark) => mark.split(' ')[0] as keyof EditedFields)
    .filter((field) => field !== 'createdAt' || statement.createdAt);
  if (fingerprintsOf(statement).sourceText !== before.sourceText) edited.push('text');
  return Object.fromEntries(edited.map((field) => [field, statement[field]]));
}

/** Saves the evidence, votes, reviews and ratings of statements that exist. */
async function saveCarried(
  { tx, documentId }: Import,
  statements: DocumentStatement[],
  { scored, positions }: { scored?: Scores; positions?: ReadonlyMap<string, number> },
): Promise<void> {
  const evidence = statements.flatMap(({ id: argumentId, evidence = [] }) => {
    const figures = byId(scored?.get(argumentId)?.evidence ?? []);
    return evidence.map((record, index): PlacedEvidence => {
      const { id = '' } = record;
      const position = positions?.get(id) ?? index;
      return { id, argumentId, position, record, origin: { documentId }, figures: figures.get(id) };
    });
  });
  const sources = evidence.map(({ record }) => record);
  const about = <Opinion>(
    { id = '' }: Pick<EvidenceRecord, 'id'>,
    opinions: Opinion[] = [],
  ): (Opinion & { subjectId: string })[] => opinions.map((opinion) => ({ ...opinion, subjectId: id }));
  await saveEvidence(tx, evidence);
  await saveVotes(
    tx,
    statements.flatMap((statement) => about(statement, statement.votes)),
    documentId,
  );
  await saveReviews(
    tx,
    sources.flatMap((source) => about(source, source.reviews)),
    documentId,
  );
  await saveRatings(
    tx,
    [...statements, ...sources].flatMap((subject) => about(subject, subject.ratings)),
    documentId,
  );
}

/**
 * Where people have added evidence to a statement, the file's stays where it is, and its new items go last.
 * Otherwise one of those could come before a source that has been reviewed, and turn that into a repeat.
 */
async function evidencePositions(
  { tx, documentId }: Import,
  statements: DocumentStatement[],
): Promise<Map<string, number>> {
  const withEvidence = byId(statements.filter(({ evidence }) => evidence));
  const positions = new Map<string, number>();
  for (const { node, evidence } of await wholeStatements(tx, withEvidence.keys())) {
    if (evidence.every((item) => item.documentId === documentId)) continue;
    const stored = byId(evidence);
    let last = evidence.at(-1)?.position ?? 0;
    for (const { id = '' } of required(withEvidence, node.id).evidence ?? [])
      positions.set(id, stored.get(id)?.position ?? ++last);
  }
  return positions;
}

async function rewrite(into: Import, rewritten: Plan['rewritten']): Promise<void> {
  const { tx, documentId } = into;
  const statements = rewritten.map(({ statement }) => statement);
  const ids = statements.map(({ id }) => id);
  const stillThere = new Set(statements.flatMap(({ evidence = [] }) => evidence.map(({ id }) => id)));
  const evidenceBefore = await clearImportedOpinions(tx, documentId, ids);
  await deleteEvidence(
    tx,
    evidenceBefore.filter(({ id }) => !stillThere.has(id)),
  );
  await changeKinds(
    tx,
    rewritten.flatMap(({ statement, before }) => (statement.kind === before.kind ? [] : statement)),
  );
  const stored = await statementsById(tx, ids);
  const edits = rewritten.map((each) => ({ statement: each.statement, fields: editedFields(each) }));
  const rows = edits.map(({ statement, fields }) => {
    const { id } = statement;
    const { title, text, authored } = contentOf(required(stored, id));
    const name = captionOf({ title, text, ...fields });
    // Taking an erased author's name out of the file must not free their argument.
    return {
      id,
      name,
      ...contentProperties({ ...fields, authored: statement.authored ?? authored }),
      ...originOf(statement, documentId),
    };
  });
  await setProperties(tx, rows);
  await replaceTopics(
    tx,
    edits.flatMap(({ statement, fields }) => ('conceptIds' in fields ? statement : [])),
  );
  await saveAuthors(tx, statements);
  await saveCarried(into, statements, { positions: await evidencePositions(into, statements) });
  tx.touch(ids);
}

/** Two parts are under way at a time, so that one is prepared and sent while Neo4j stores the other. */
async function inParts<Row>(
  rows: Row[],
  step: string,
  progress: Progress | undefined,
  store: (part: Row[]) => Promise<void>,
): Promise<void> {
  const parts = chunks(rows, ROWS_PER_PART);
  let done = 0;
  const work = async (): Promise<void> => {
    for (const part of parts) {
      await store(part);
      progress?.(step, (done += part.length), rows.length);
    }
  };
  await Promise.all([work(), work()]);
}

/** New statements are scored in memory among themselves. Only where they meet older ones must they be read back. */
async function create(into: Import, { created, addedLinks }: Plan): Promise<void> {
  const { tx, documentId, progress } = into;
  const createdIds = new Set(created.map(({ id }) => id));
  const isInner = (link: Plan['addedLinks'][number]): boolean =>
    createdIds.has(link.fromId) && createdIds.has(link.toId);
  const scored = scoreDebate({ statements: created, links: addedLinks.filter(isInner) }, tx.now);
  const newStatement = (record: DocumentStatement): NewStatement => {
    const { figures, vertex } = required(scored, record.id);
    const marks = figures.kind === 'ARGUMENT' ? lifecycleInfoAfter({}, figures, vertex, tx.now) : undefined;
    return { record, origin: originOf(record, documentId), figures, marks };
  };
  await inParts(created, 'Storing statements', progress, async (part) => {
    await createStatements(tx, part.map(newStatement));
    await saveCarried(into, part, { scored });
  });
  await inParts(addedLinks, 'Storing links', progress, (part) => createLinks(tx, part, documentId));
  tx.touch(endsOf(addedLinks.filter((link) => !isInner(link))));
}

export async function applyPlan(into: Import, plan: Plan, people: PersonRecord[]): Promise<void> {
  const { tx, progress } = into;
  const statements = [...plan.created, ...plan.rewritten.map(({ statement }) => statement)];
  await saveMentioned(tx, peopleIn({ statements, links: plan.addedLinks }, people));
  await deleteLinks(tx, plan.removedLinks);
  tx.touch(endsOf(plan.removedLinks));
  await deleteStatements(tx, plan.removedIds);
  if (plan.rewritten.length > 0) progress?.('Updating statements', 0, plan.rewritten.length);
  await rewrite(into, plan.rewritten);
  await create(into, plan);
}
