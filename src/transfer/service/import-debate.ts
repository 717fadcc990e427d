import type { Viewer } from '../../access/viewer.js';
import { summits } from '../../beliefs/core/topology.js';
import { logChanges } from '../../beliefs/store/changes.js';
import { byId } from '../../common/collections.js';
import { notFound } from '../../common/errors.js';
import type { ConceptRecord } from '../../concepts/core/records.js';
import { conceptsById, saveConcepts } from '../../concepts/store/concepts.js';
import type { Runner } from '../../neo4j/database.js';
import type { Document } from '../core/document.js';
import { identified } from '../core/identity.js';
import { conceptIdsIn } from '../core/mentions.js';
import { type Plan, planImport } from '../core/plan.js';
import type { Outcome } from '../core/report.js';
import { Tally } from '../core/tally.js';
import { applyPlan, type Import } from '../store/apply-plan.js';
import { storedDocument } from '../store/documents.js';
import { refuseDanglingLinks, withOwnIdsOnly } from './claims.js';
import { withMergesKept } from './merges.js';

/** The concepts that the statements are about, and that only the file has. */
async function missingConcepts(runner: Runner, document: Document): Promise<ConceptRecord[]> {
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

function notesOn(plan: Plan, newConcepts: number): string[] {
  const tally = new Tally();
  tally.count('Statements that the file no longer has, kept because others have built on them', plan.spared);
  tally.count(
    'Arguments that are beliefs now, whose votes and evidence are kept but do not count',
    plan.rewritten.filter(
      ({ statement, before }) => statement.kind === 'BELIEF' && before.kind === 'ARGUMENT',
    ).length,
  );
  tally.count(
    'Nothing matches the earlier import of this document. If this is another debate, give it another id. Statements replaced',
    plan.updated + plan.unchanged === 0 ? plan.removedIds.length : 0,
  );
  tally.count('Links that were turned through the API, left as they are', plan.overruledLinks);
  tally.count('Stored links that are premises now', plan.newPremises);
  tally.count('Concepts that its statements are about, created', newConcepts);
  return tally.notes();
}

/** A dry run is rolled back in any case, but storing a large debate first would take most of its time. */
export async function importDebate(
  into: Import,
  file: Document,
  viewer: Viewer,
  dryRun = false,
): Promise<Outcome> {
  const { write, documentId } = into;
  const stored = await storedDocument(write, documentId);
  const ownLinks = stored.links.filter((link) => link.documentId === documentId);
  const named = identified(file, documentId, { statements: stored.statements, links: ownLinks });
  const document = await withOwnIdsOnly(
    write,
    await withMergesKept(write, named, stored),
    documentId,
    stored,
  );
  const plan = planImport(document, documentId, stored);
  await refuseDanglingLinks(write, document, plan.removedIds);
  const concepts = await missingConcepts(write, document);
  const counts = {
    created: plan.created.length,
    updated: plan.updated,
    removed: plan.removedIds.length,
    unchanged: plan.unchanged,
  };
  if (!dryRun && counts.created + counts.updated + counts.removed > 0) {
    await saveConcepts(write, concepts);
    await applyPlan(into, plan, document.people);
    const placeIds = [
      ...summits(
        document.statements.map(({ id }) => id),
        document.links,
      ),
    ];
    await logChanges(write, viewer, [{ kind: 'IMPORTED', placeIds, after: { documentId, ...counts } }]);
  }
  return {
    format: document.format,
    ...counts,
    notes: [...document.notes, ...notesOn(plan, concepts.length)],
  };
}
