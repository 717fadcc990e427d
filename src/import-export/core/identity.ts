import { required } from '../../common/collections.js';
import { digest } from '../../common/digest.js';
import type { EvidenceRecord } from '../../debate/model/records.js';
import type { StoredQuestion } from '../../debate/nodes.js';
import type { WholeQuestion } from '../../decisions/core/findings.js';
import type { Document, DocumentStatement } from '../../formats/document.js';
import { type FingerprintedGraph, type Fingerprints, matchStatements } from './matching.js';

/** Some editors save an accented letter as two characters, which must not make it another text. */
export function fingerprintsOf({ id, key, text }: DocumentStatement): Fingerprints {
  return { id, sourceKey: key && digest(key.normalize()), sourceText: digest(text.normalize()) };
}

/** Makes ids that depend only on the scope and on a name, and on how often that name has come before. */
export function idMaker(scope: string, taken: ReadonlySet<string> = new Set()): (name: string) => string {
  const uses = new Map<string, number>();
  return (name) => {
    for (let use = uses.get(name) ?? 0; ; use++) {
      const id = digest([scope, name.normalize(), use]);
      uses.set(name, use + 1);
      if (!taken.has(id)) return id;
    }
  };
}

/** Evidence is known by its address, else by its title, so that its reviews outlast a new title. */
function identifiedEvidence(
  statementId: string,
  evidence: EvidenceRecord[],
  keepsIds: boolean,
): EvidenceRecord[] {
  const newId = idMaker(statementId);
  return evidence.map(({ id, ...item }) => ({
    id: keepsIds && id ? id : newId(id ?? item.url ?? item.title),
    ...item,
  }));
}

function graphIds(
  document: Document,
  documentId: string,
  stored: FingerprintedGraph,
): (id: string) => string {
  if (document.keepsIds) return (id) => id;
  const ids =
    stored.statements.length === 0
      ? new Map<string, string>()
      : matchStatements(
          { statements: document.statements.map(fingerprintsOf), links: document.links },
          stored,
        );
  const newId = idMaker(documentId, new Set(stored.statements.map(({ id }) => id)));
  for (const { id, key, text } of document.statements) if (!ids.has(id)) ids.set(id, newId(key ?? text));
  return (id) => required(ids, id);
}

/** A question is known by its text, and once it is reworded by its options. Those have their ids in the graph already. */
function identifiedQuestions(
  questions: WholeQuestion[],
  documentId: string,
  stored: readonly StoredQuestion[],
): WholeQuestion[] {
  const idByText = idMaker(`${documentId} questions`);
  const named = questions.map((question) => ({ ...question, id: idByText(question.text) }));
  const [storedIds, claimedIds] = [new Set(stored.map(({ id }) => id)), new Set(named.map(({ id }) => id))];
  const idByOption = new Map(stored.flatMap(({ id, options }) => options.map((option) => [option.id, id])));
  return named.map((question) => {
    if (storedIds.has(question.id)) return question;
    const id = question.optionIds
      .map((optionId) => idByOption.get(optionId))
      .find((each) => each !== undefined && !claimedIds.has(each));
    if (id === undefined) return question;
    claimedIds.add(id);
    return { ...question, id };
  });
}

/** Gives everything in the document the id that it has in the graph, or will have. */
export function identified(
  document: Document,
  documentId: string,
  stored: FingerprintedGraph = { statements: [], links: [] },
  storedQuestions: readonly StoredQuestion[] = [],
): Document {
  const idOf = graphIds(document, documentId, stored);
  const questions = document.questions.map((question) => ({
    ...question,
    optionIds: question.optionIds.map(idOf),
  }));
  return {
    ...document,
    questions: document.keepsIds ? questions : identifiedQuestions(questions, documentId, storedQuestions),
    statements: document.statements.map((statement) => {
      const id = idOf(statement.id);
      const { evidence } = statement;
      if (document.keepsIds && !evidence) return statement;
      return {
        ...statement,
        id,
        ...(evidence && { evidence: identifiedEvidence(id, evidence, document.keepsIds) }),
      };
    }),
    links: document.keepsIds
      ? document.links
      : document.links.map((link) => ({ ...link, fromId: idOf(link.fromId), toId: idOf(link.toId) })),
  };
}
