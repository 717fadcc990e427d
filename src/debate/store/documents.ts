import { byId, chunks, required } from '../../common/collections.js';
import type { Progress } from '../../common/steps.js';
import type { QueryRunner } from '../../db/database.js';
import { queriesIn } from '../../db/queries.js';
import { batchRead, readValues, runForRows } from '../../db/rows.js';
import type { WriteTransaction } from '../../db/write-transaction.js';
import { saveMentioned } from '../../people/store/people.js';
import type { DocumentChanges, Findings, PlacedEvidence, ScoreMove, VoteChange } from '../events.js';
import { peopleIn, type StatementKind, type StatementRecord } from '../model/records.js';
import { contentProperties, type StatementOrigin, type StoredLink, wordingProperties } from '../nodes.js';
import { lifecycleInfoAfter } from '../scoring/lifecycle-info.js';
import { debateScoringSteps } from '../scoring/score-debate.js';
import { linksFrom, statementsById } from './graph.js';
import { deleteEvidence, saveCarried } from './opinions.js';
import { wholeStatements } from './records.js';
import {
  changeKinds,
  createLinks,
  createStatements,
  deleteLinks,
  deleteStatements,
  type NewStatement,
  replaceTopics,
  saveAuthors,
  setProperties,
} from './statements.js';

const cypher = queriesIn('debate/documents', ['importedStatements', 'clearImportedOpinions', 'receptions']);

/** Preparing and sending one part holds the event loop. */
const ROWS_PER_PART = 250;
const STEPS_PER_ROW = 2_000;

export interface ImportedStatement extends StatementOrigin {
  id: string;
  kind: StatementKind;
  authorId?: string;
  /** Whether it has replies, links, evidence or questions that did not come from its document, or has been chosen. */
  hasOthersContributions: boolean;
}

/** What earlier imports of a document have stored, with every link that leaves those statements. */
export interface StoredDocument {
  statements: ImportedStatement[];
  links: StoredLink[];
}

/** What others have made of an imported statement since. */
export interface Reception {
  text: string;
  /** Whether they have voted on it, rated it, replied to it, or added or reviewed its evidence. */
  isAnswered: boolean;
  hasVotedReasons: boolean;
}

export const receptions = batchRead<Reception, { documentId: string; personId: string }>(cypher.receptions);

export async function storedDocument(runner: QueryRunner, documentId: string): Promise<StoredDocument> {
  const statements = await readValues<ImportedStatement>(runner, cypher.importedStatements, { documentId });
  return {
    statements,
    links: await linksFrom(
      runner,
      statements.map(({ id }) => id),
    ),
  };
}

function evidenceOf(
  { id: argumentId, evidence = [] }: StatementRecord,
  documentId: string,
): PlacedEvidence[] {
  return evidence.map(({ id = '', ...item }, position) => ({
    argumentId,
    position,
    record: { id, ...item },
    origin: { documentId },
  }));
}

/**
 * Where people have added evidence to a statement, the file's stays where it is, and its new items go last.
 * Otherwise one of those could come before a source that has been reviewed, and turn that into a repeat.
 */
async function evidenceAround(
  tx: WriteTransaction,
  records: StatementRecord[],
  documentId: string,
): Promise<PlacedEvidence[]> {
  const withEvidence = byId(records.filter(({ evidence }) => evidence));
  return (await wholeStatements(tx, withEvidence.keys())).flatMap(({ node, evidence }) => {
    const placed = evidenceOf(required(withEvidence, node.id), documentId);
    if (evidence.every((item) => item.documentId === documentId)) return placed;
    const stored = byId(evidence);
    let last = evidence.at(-1)?.position ?? 0;
    return placed.map((item) => ({ ...item, position: stored.get(item.record.id)?.position ?? ++last }));
  });
}

async function rewrite(
  tx: WriteTransaction,
  { documentId, rewritten, originOf }: DocumentChanges,
): Promise<Pick<Findings['documentImported'], 'formerPremiseIds' | 'votes'>> {
  const records = rewritten.map(({ record }) => record);
  const ids = records.map(({ id }) => id);
  const places = new Map(
    records.flatMap((record) => record.evidence?.map(({ id }) => [id, record.id]) ?? []),
  );
  const evidenceBefore = await runForRows<{ id: string; argumentId: string }>(
    tx,
    cypher.clearImportedOpinions,
    ids,
    {
      documentId,
    },
  );
  await deleteEvidence(
    tx,
    evidenceBefore.filter(({ id, argumentId }) => places.get(id) !== argumentId).map(({ id }) => id),
  );
  const formerPremiseIds = await changeKinds(
    tx,
    rewritten.flatMap(({ record, wasKind }) => (record.kind === wasKind ? [] : record)),
  );
  const stored = await statementsById(tx, ids);
  const updates = await tx.budget.map(rewritten, STEPS_PER_ROW, ({ record, edited }) => {
    const { title, text, authored } = required(stored, record.id);
    // Taking an erased author's name out of the file must not free their argument.
    const content = contentProperties({ ...edited, authored: record.authored ?? authored });
    return {
      id: record.id,
      ...wordingProperties({ title, text, ...edited }),
      ...content,
      ...originOf(record),
    };
  });
  await setProperties(tx, updates);
  await replaceTopics(
    tx,
    rewritten.flatMap(({ record, edited }) => ('conceptIds' in edited ? record : [])),
  );
  await saveAuthors(tx, records);
  const votes = await saveCarried(tx, records, await evidenceAround(tx, records, documentId), documentId);
  return { formerPremiseIds, votes };
}

/** Two parts are under way at a time, so that one is prepared and sent while Neo4j stores the other. */
async function inParts<Row>(
  { budget }: WriteTransaction,
  rows: Row[],
  step: string,
  progress: Progress | undefined,
  store: (part: Row[]) => Promise<void>,
): Promise<void> {
  const parts = chunks(rows, ROWS_PER_PART);
  let done = 0;
  const work = async (): Promise<void> => {
    for (const part of parts) {
      budget.spend(part.length * STEPS_PER_ROW);
      await budget.pause();
      await store(part);
      progress?.(step, (done += part.length), rows.length);
    }
  };
  await Promise.all([work(), work()]);
}

/** New statements are scored in memory among themselves, which saves reading them back. */
async function create(
  tx: WriteTransaction,
  { documentId, created, addedLinks, originOf, progress }: DocumentChanges,
): Promise<Pick<Findings['documentImported'], 'newBeliefs' | 'votes'>> {
  const createdIds = new Set(created.map(({ id }) => id));
  const links = addedLinks.filter(({ fromId, toId }) => createdIds.has(fromId) && createdIds.has(toId));
  const scores = await tx.budget.runTimeSliced(debateScoringSteps({ statements: created, links }, tx.now));
  const [newBeliefs, votes]: [ScoreMove[], VoteChange[][]] = [[], []];
  await inParts(tx, created, 'Storing statements', progress, async (part) => {
    const evidence: PlacedEvidence[] = [];
    const statements = part.map((record): NewStatement => {
      const { figures, vertex, evidence: ofEvidence } = required(scores, record.id);
      if (figures.kind === 'BELIEF') newBeliefs.push({ beliefId: record.id, after: figures });
      const evidenceFigures = record.evidence && byId(ofEvidence);
      for (const item of evidenceOf(record, documentId))
        evidence.push({ ...item, figures: evidenceFigures?.get(item.record.id) });
      const lifecycleInfo =
        figures.kind === 'ARGUMENT' ? lifecycleInfoAfter({}, figures, vertex, tx.now) : undefined;
      return { record, origin: originOf(record), figures, lifecycleInfo };
    });
    await createStatements(tx, statements);
    votes.push(await saveCarried(tx, part, evidence, documentId));
  });
  await inParts(tx, addedLinks, 'Storing links', progress, (part) => createLinks(tx, part, documentId));
  return { newBeliefs, votes: votes.flat() };
}

export async function storeDocument(
  tx: WriteTransaction,
  changes: DocumentChanges,
): Promise<Findings['documentImported']> {
  const { created, rewritten, addedLinks, progress } = changes;
  const statements = [...created, ...rewritten.map(({ record }) => record)];
  await saveMentioned(tx, peopleIn({ statements, links: addedLinks }, changes.people));
  await deleteLinks(tx, changes.removedLinks);
  const deleted = await deleteStatements(tx, changes.removedIds);
  if (rewritten.length > 0) progress?.('Updating statements', 0, rewritten.length);
  const { formerPremiseIds, votes: rewrittenVotes } = await rewrite(tx, changes);
  const { newBeliefs, votes } = await create(tx, changes);
  return { at: tx.now, deleted, formerPremiseIds, newBeliefs, votes: [...rewrittenVotes, ...votes] };
}
