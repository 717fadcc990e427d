import { authorize, may } from '../../access/permissions.js';
import type { RequestContext } from '../../api/request-context.js';
import { digest } from '../../common/digest.js';
import { limitExceeded, LIMITS } from '../../common/limits.js';
import type { Progress } from '../../common/steps.js';
import { id, optional, validate } from '../../common/validation.js';
import type { Work } from '../../db/write-queue.js';
import type { FileContent } from '../../formats/file-content.js';
import { checkedHints } from '../../formats/learning/hints.js';
import type { ReadingHints } from '../../formats/learning/learning-file.js';
import type { ImportReport, ImportResult } from '../core/report.js';
import { importConcepts } from './import-concepts.js';
import { importDebate } from './import-debate.js';
import { importEvents } from './import-events.js';
import { withFile } from './reading.js';

export interface ImportRequest extends ReadingHints {
  content: FileContent;
  /** Of bytes. Left out, it is detected. */
  encoding?: string | null;
  /** Left out, it follows from the content: the same content again changes nothing, and an edit is a new document. */
  documentId?: string | null;
  /** Whether results that the document no longer has are retracted. By default they are for a markbook. */
  replace?: boolean | null;
  dryRun?: boolean;
  progress?: Progress;
}

function assertSmall(content: FileContent): void {
  if (Buffer.byteLength(content) > LIMITS.requestBytes) throw limitExceeded('requestBytes', 'content');
}

/** Imports a file in one transaction, or brings an earlier import of the same document up to date. */
export async function importDocument(context: RequestContext, request: ImportRequest): Promise<ImportReport> {
  const viewer = authorize(context.viewer, 'importDocument');
  const { content, dryRun, progress } = request;
  const givenId = validate(optional(id), request.documentId, 'documentId');
  if (!may(viewer, 'importLarge')) assertSmall(content);
  const reading = {
    content,
    encoding: request.encoding ?? undefined,
    hints: checkedHints(request),
    now: context.view.now,
  };
  return withFile(reading, async ({ file, fingerprint }) => {
    authorize(
      viewer,
      'kind' in file ? 'importLearning' : 'importDebate',
      `Importing ${'kind' in file ? file.kind : 'a debate'}`,
    );
    const isOwnWork = !('kind' in file) && !may(viewer, 'importAsGiven');
    if (isOwnWork) assertSmall(content);
    // Two contributors who import the same file have a document each.
    const documentId = givenId ?? `document-${isOwnWork ? digest([viewer.id, fingerprint]) : fingerprint}`;
    const work: Work<ImportResult> = (tx) => {
      if (!('kind' in file))
        return importDebate({ tx, documentId, viewer, isOwnWork, dryRun, progress }, file);
      return file.kind === 'concepts'
        ? importConcepts(tx, documentId, file)
        : importEvents(
            { tx, documentId, viewer, replace: request.replace ?? file.isMarkbook ?? false },
            file,
          );
    };
    const {
      reworded = [],
      newPersonIds = [],
      ...result
    } = await (dryRun ? context.readLocked(work) : context.writeExclusive(work));
    return { documentId, ...result, reworded, newPersonIds };
  });
}
