import { authorize } from '../../access/permissions.js';
import type { Call } from '../../api/call.js';
import { digest } from '../../common/digest.js';
import type { Progress } from '../../common/progress.js';
import { id, optional, validate } from '../../common/validation.js';
import type { Write } from '../../neo4j/write.js';
import { readDocument } from '../core/document.js';
import { identified } from '../core/identity.js';
import { planImport } from '../core/plan.js';
import { Tally } from '../core/tally.js';
import { applyPlan } from '../store/apply-plan.js';
import { storedDocument } from '../store/documents.js';
import { refuseDanglingLinks, withOwnIdsOnly } from './claims.js';

export interface ImportRequest {
  content: string;
  /** Left out, it follows from the content: the same content again changes nothing, and an edit is a new document. */
  documentId?: string | null;
  dryRun?: boolean;
  progress?: Progress;
}

export interface ImportReport {
  documentId: string;
  format: string;
  created: number;
  updated: number;
  removed: number;
  unchanged: number;
  notes: string[];
}

/** Imports a file in one transaction, or brings an earlier import of the same document up to date. */
export async function importDocument(call: Call, request: ImportRequest): Promise<ImportReport> {
  authorize(call.viewer, 'importDocument');
  const { content, dryRun, progress } = request;
  const documentId =
    validate(optional(id), request.documentId, 'documentId') ?? `document-${digest(content)}`;
  const file = await readDocument(content, call.reader.now);

  const work = async (write: Write): Promise<ImportReport> => {
    const stored = await storedDocument(write, documentId);
    const ownLinks = stored.links.filter((link) => link.documentId === documentId);
    const named = identified(file, documentId, { statements: stored.statements, links: ownLinks });
    const document = await withOwnIdsOnly(write, named, documentId, stored);
    const plan = planImport(document, documentId, stored);
    await refuseDanglingLinks(write, document, plan.removedIds);
    if (!dryRun) await applyPlan({ write, documentId, people: document.people, progress }, plan);

    const tally = new Tally();
    tally.count(
      'Statements that the file no longer has, kept because others have built on them',
      plan.spared,
    );
    tally.count(
      'Arguments that are beliefs now, whose votes and evidence are kept but do not count',
      plan.rewritten.filter(
        ({ statement, before }) => statement.kind === 'BELIEF' && before.kind === 'ARGUMENT',
      ).length,
    );
    if (plan.updated + plan.unchanged === 0)
      tally.count(
        'Nothing matches the earlier import of this document. If this is another debate, give it another id. Statements replaced',
        plan.removedIds.length,
      );
    tally.count('Links that were turned through the API, left as they are', plan.overruledLinks);
    return {
      documentId,
      format: document.format,
      created: plan.created.length,
      updated: plan.updated,
      removed: plan.removedIds.length,
      unchanged: plan.unchanged,
      notes: [...document.notes, ...tally.notes()],
    };
  };
  return dryRun ? call.inspect(work) : call.writeAlone(work);
}
