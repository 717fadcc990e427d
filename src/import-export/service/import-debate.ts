import type { Viewer } from '../../access/viewer.js';
import { byId } from '../../common/collections.js';
import { notFound, PublicError } from '../../common/errors.js';
import type { Progress } from '../../common/steps.js';
import type { ConceptRecord } from '../../concepts/core/records.js';
import { conceptsById, saveConcepts } from '../../concepts/store/concepts.js';
import type { QueryRunner } from '../../db/database.js';
import type { WriteTransaction } from '../../db/write-transaction.js';
import { conceptIdsIn, peopleIn } from '../../debate/model/records.js';
import { roots } from '../../debate/model/topology.js';
import { readerIn, type StoredDocument } from '../../debate/reader.js';
import { applyEvent } from '../../debate/writer.js';
import { peopleInQuestions } from '../../decisions/core/findings.js';
import type { Document } from '../../formats/document.js';
import { ImportNotes } from '../../formats/import-notes.js';
import { withCopiesMerged } from '../core/copies.js';
import { identified } from '../core/identity.js';
import { changesOf, type Plan, planImport } from '../core/plan.js';
import type { ImportResult } from '../core/report.js';
import { assertNoDanglingLinks, withMergesKept, withOwnIdsOnly } from './ids.js';
import { planQuestions, storeQuestions } from './import-questions.js';
import { unknownAmong } from './new-people.js';
import { assertOwnChanges } from './own-changes.js';
import { asOwnWork, assertMayImport } from './own-work.js';
import { isTurned, type Rewordings, rewordingsIn } from './rewording.js';

/** The concepts that the statements are about, and that only the file has. */
async function missingConcepts(runner: QueryRunner, document: Document): Promise<ConceptRecord[]> {
  const ids = conceptIdsIn(document);
  const [stored, listed] = [await conceptsById(runner, ids), byId(document.concepts)];
  return ids
    .filter((id) => !stored.has(id))
    .map((id) => {
      const concept = listed.get(id);
      if (!concept) throw notFound('concept', id);
      return concept;
    });
}

function notesOn(plan: Plan, newConcepts: number, { answered, above }: Rewordings): string[] {
  const notes = new ImportNotes();
  notes.count("Statements with a new text or stance under others' votes or replies", answered.length);
  for (const { before } of above)
    notes.countNamed(
      'Other statements that are reworded or moved, with votes on them or on their reasons',
      before,
    );
  notes.count('Statements that the file no longer has, kept because others have built on them', plan.spared);
  notes.count(
    'Arguments that are beliefs now, whose votes and evidence are kept but do not count',
    plan.rewritten.filter(
      ({ statement, before }) => statement.kind === 'BELIEF' && before.kind === 'ARGUMENT',
    ).length,
  );
  notes.count(
    'Nothing matches the earlier import of this document. If this is another debate, give it another id. Statements replaced',
    plan.updated + plan.unchanged === 0 ? plan.removedIds.length : 0,
  );
  notes.count('Links that were turned through the API, left as they are', plan.overruledLinks);
  notes.count('Stored links that are premises now', plan.newPremises);
  notes.count('Concepts that its statements are about, created', newConcepts);
  return notes.list();
}

/** Members choose their documents' names, so another debate under the same one is an accident, and could not be undone. */
function assertReplacesNoMember(
  viewer: Viewer,
  documentId: string,
  { statements }: StoredDocument,
  plan: Plan,
): void {
  if (
    plan.updated + plan.unchanged > 0 ||
    !statements.some(({ contributed, authorId }) => contributed && authorId !== viewer.id)
  )
    return;
  throw new PublicError(
    'CONFLICT',
    `The document ${JSON.stringify(documentId)} is another person's, and this file has nothing in common with it. Give yours another documentId.`,
  );
}

const STEPS_PER_STATEMENT = 500;

interface Import {
  tx: WriteTransaction;
  documentId: string;
  viewer: Viewer;
  /** Whether the file counts as written by the viewer, and not as given. */
  isOwnWork: boolean;
  dryRun?: boolean;
  progress?: Progress;
}

/** A dry run is rolled back in any case, but storing a large debate first would take most of its time. */
export async function importDebate(
  { tx, documentId, viewer, isOwnWork, dryRun, progress }: Import,
  file: Document,
): Promise<ImportResult> {
  const reader = readerIn(tx, viewer);
  const [stored, storedQuestions] = [
    await reader.document(documentId),
    await reader.questions.ofDocument(documentId),
  ];
  if (isOwnWork) assertMayImport(viewer, documentId, [...stored.statements, ...storedQuestions]);
  const takenUpIds = await reader.takenUpAmong(isOwnWork ? stored.statements : []);
  const ownLinks = stored.links.filter((link) => link.documentId === documentId);
  // Each pass over the whole file takes a turn of its own.
  const inTurn = async <Value>(pass: () => Value): Promise<Value> => {
    tx.budget.spend(file.statements.length * STEPS_PER_STATEMENT);
    await tx.budget.pause();
    return pass();
  };

  const named = await inTurn(() =>
    identified(
      isOwnWork ? withCopiesMerged(file) : file,
      documentId,
      { statements: stored.statements, links: ownLinks },
      storedQuestions,
    ),
  );
  const given = await withOwnIdsOnly(reader, await withMergesKept(reader, named, stored), documentId, stored);
  const missing = await missingConcepts(tx, given);
  const newConceptIds = new Set(missing.map(({ id }) => id));
  const document = isOwnWork
    ? await inTurn(() => asOwnWork(viewer, given, stored, { takenUpIds, newConceptIds }))
    : given;
  const concepts = isOwnWork ? [] : missing;

  const source = { documentId, contributed: isOwnWork || undefined };
  const plan = await inTurn(() => planImport(document, documentId, stored, takenUpIds));
  assertReplacesNoMember(viewer, documentId, stored, plan);
  await assertNoDanglingLinks(reader, document, plan);
  const changes = { ...(await inTurn(() => changesOf(plan, source, document.people))), progress };
  if (isOwnWork) await assertOwnChanges(reader, viewer, document, changes, takenUpIds);
  const createdIds = new Set(plan.created.map(({ id }) => id));
  const questions = await planQuestions(reader, viewer, document.questions, {
    source,
    stored: storedQuestions,
    createdIds,
  });
  const { answered, above } = await rewordingsIn(reader, changes);
  const namedIds = [...peopleIn(document).map(({ id }) => id), ...peopleInQuestions(document.questions)];
  const newPersonIds = await unknownAmong(
    tx,
    namedIds.filter((id) => id !== viewer.id),
  );

  const counts = {
    created: plan.created.length,
    updated: plan.updated,
    removed: plan.removedIds.length,
    unchanged: plan.unchanged,
  };
  if (!dryRun && counts.created + counts.updated + counts.removed > 0) {
    await saveConcepts(tx, concepts);
    const rootIds = [
      ...roots(
        document.statements.map(({ id }) => id),
        document.links,
      ),
    ];
    await applyEvent(tx, {
      type: 'documentImported',
      actor: viewer,
      changes,
      rootIds,
      counts,
      rewordings: [...answered, ...above],
    });
  }
  if (!dryRun) await storeQuestions(tx, viewer, questions, document.people);
  return {
    format: document.format,
    ...counts,
    newPersonIds,
    notes: [...document.notes, ...notesOn(plan, concepts.length, { answered, above }), ...questions.notes],
    reworded: answered.map(({ relinks, ...texts }) => ({ ...texts, stanceChanged: relinks.some(isTurned) })),
  };
}
