import { authorize, may } from '../../access/permissions.js';
import type { RequestContext } from '../../api/request-context.js';
import { digest } from '../../common/digest.js';
import { limitExceeded, LIMITS } from '../../common/limits.js';
import type { Progress } from '../../common/steps.js';
import { id, optional, validate } from '../../common/validation.js';
import type { Work } from '../../db/write-queue.js';
import type { ReadingHints } from '../../formats/learning/learning-file.js';
import type { ImportReport, ImportResult } from '../core/report.js';
import { importConcepts } from './import-concepts.js';
import { importDebate } from './import-debate.js';
import { importEvents } from './import-events.js';
import { withFile } from './reading.js';

export interface ImportRequest extends ReadingHints {
  content: string;
  /** Left out, it follows from the content: the same content again changes nothing, and an edit is a new document. */
  documentId?: string | null;
  dryRun?: boolean;
  progress?: Progress;
}

/** Imports a file in one transaction, or brings an earlier import of the same document up to date. */
export async function importDocument(context: RequestContext, request: ImportRequest): Promise<ImportReport> {
  const viewer = authorize(context.viewer, 'importDocument');
  const { content, dryRun, progress } = request;
  const hints = {
    prerequisiteColumn: request.prerequisiteColumn ?? undefined,
    dateOrder: request.dateOrder ?? undefined,
  };
  const isOwnWork = !may(viewer, 'importAsGiven');
  if (isOwnWork && Buffer.byteLength(content) > LIMITS.requestBytes)
    throw limitExceeded('requestBytes', 'content');
  // Two contributors who import the same file have a document each.
  const documentId =
    validate(optional(id), request.documentId, 'documentId') ??
    `document-${digest(isOwnWork ? [viewer.id, content] : content)}`;
  const result = await withFile({ content, hints, now: context.view.now }, (file) => {
    if ('kind' in file) authorize(viewer, 'importLearning', `Importing ${file.kind}`);
    const work: Work<ImportResult> = (tx) => {
      if (!('kind' in file))
        return importDebate({ tx, documentId, viewer, isOwnWork, dryRun, progress }, file);
      return file.kind === 'concepts'
        ? importConcepts(tx, documentId, file)
        : importEvents(tx, documentId, file, viewer);
    };
    return dryRun ? context.readLocked(work) : context.writeExclusive(work);
  });
  return { documentId, ...result, reworded: result.reworded ?? [] };
}
