import { authorize } from '../../access/permissions.js';
import type { Call } from '../../api/call.js';
import { digest } from '../../common/digest.js';
import type { Progress } from '../../common/progress.js';
import { id, optional, validate } from '../../common/validation.js';
import type { Work } from '../../neo4j/write-door.js';
import { readDocument } from '../core/document.js';
import { readLearningFile } from '../core/formats/learning/detect.js';
import type { ReadingHints } from '../core/learning-file.js';
import type { ImportReport, Outcome } from '../core/report.js';
import { importConcepts } from './import-concepts.js';
import { importDebate } from './import-debate.js';
import { importEvents } from './import-events.js';

export interface ImportRequest extends ReadingHints {
  content: string;
  /** Left out, it follows from the content: the same content again changes nothing, and an edit is a new document. */
  documentId?: string | null;
  dryRun?: boolean;
  progress?: Progress;
}

/** Imports a file in one transaction, or brings an earlier import of the same document up to date. */
export async function importDocument(call: Call, request: ImportRequest): Promise<ImportReport> {
  const viewer = authorize(call.viewer, 'importDocument');
  const { content, dryRun, progress } = request;
  const hints = {
    prerequisiteColumn: request.prerequisiteColumn ?? undefined,
    dateOrder: request.dateOrder ?? undefined,
  };
  const documentId =
    validate(optional(id), request.documentId, 'documentId') ?? `document-${digest(content)}`;
  const file = readLearningFile(content, hints) ?? (await readDocument(content, call.reader.now));
  const work: Work<Outcome> = (write) => {
    if (!('kind' in file)) return importDebate({ write, documentId, progress }, file, viewer, dryRun);
    return file.kind === 'concepts'
      ? importConcepts(write, documentId, file)
      : importEvents(write, documentId, file, viewer);
  };
  return { documentId, ...(await (dryRun ? call.inspect(work) : call.writeAlone(work))) };
}
