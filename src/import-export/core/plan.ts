import { byId } from '../../common/collections.js';
import { digest } from '../../common/digest.js';
import { reachable } from '../../common/graph.js';
import type { DocumentChanges } from '../../debate/events.js';
import { CONTENT_FIELD_NAMES } from '../../debate/model/fields.js';
import type { Link, LinkRecord, PersonRecord } from '../../debate/model/records.js';
import { upwards } from '../../debate/model/topology.js';
import type { Origin, StatementOrigin } from '../../debate/nodes.js';
import type { ImportedStatement, StoredDocument } from '../../debate/reader.js';
import { type Document, type DocumentStatement, linkKey } from '../../formats/document.js';
import { fingerprintsOf } from './identity.js';

export interface Plan {
  created: DocumentStatement[];
  rewritten: { statement: DocumentStatement; before: ImportedStatement }[];
  removedIds: string[];
  addedLinks: LinkRecord[];
  removedLinks: LinkRecord[];
  /** How many statements were rewritten or bear on something else now. */
  updated: number;
  unchanged: number;
  /** How many the file has dropped that stay, because others have built on them. */
  spared: number;
  overruledLinks: number;
  /** How many stored links become premises. */
  newPremises: number;
}

function inputDigestOf(statement: DocumentStatement): string {
  return digest(statement);
}

function isSameBearing(a: Link, b: Link): boolean {
  return a.stance === b.stance && Boolean(a.premise) === Boolean(b.premise);
}

/** Works out what to change so that the graph says what the file does. What others have added stays, and so do `keptIds`. */
export function planImport(
  document: Document,
  documentId: string,
  stored: StoredDocument,
  keptIds: ReadonlySet<string>,
): Plan {
  const [inFile, before] = [byId(document.statements), byId(stored.statements)];
  const dropped = stored.statements.filter(({ id }) => !inFile.has(id));
  // What stays needs a way up to its belief, so the dropped statements on that way stay too.
  const above = upwards(stored.links.filter(({ toId }) => before.has(toId) && !inFile.has(toId)));
  const spared = reachable(
    dropped
      .filter(({ id, hasOthersContributions }) => hasOthersContributions || keptIds.has(id))
      .map(({ id }) => id),
    above,
  );

  const storedLinks = new Map(stored.links.map((link) => [linkKey(link), link]));
  const fileLinks = new Map(document.links.map((link) => [linkKey(link), link]));
  const differs = (a: LinkRecord, b?: LinkRecord): boolean =>
    !b ||
    !isSameBearing(a, b) ||
    Boolean(a.unconfirmed) !== Boolean(b.unconfirmed) ||
    a.authorId !== b.authorId;
  const removedLinks = stored.links.filter(
    (link) =>
      link.documentId === documentId &&
      inFile.has(link.fromId) &&
      differs(link, fileLinks.get(linkKey(link))),
  );
  for (const link of removedLinks) storedLinks.delete(linkKey(link));
  const addedLinks = document.links.filter((link) => !storedLinks.has(linkKey(link)));
  const wasPlain = new Set(removedLinks.filter(({ premise }) => !premise).map(linkKey));

  const created = document.statements.filter(({ id }) => !before.has(id));
  const rewritten = document.statements.flatMap((statement) => {
    const earlier = before.get(statement.id);
    return earlier && earlier.inputDigest !== inputDigestOf(statement) ? { statement, before: earlier } : [];
  });
  const relinkedIds = [...addedLinks, ...removedLinks]
    .map(({ fromId }) => fromId)
    .filter((id) => before.has(id));
  const updated = new Set([...rewritten.map(({ statement }) => statement.id), ...relinkedIds]).size;
  return {
    created,
    rewritten,
    removedIds: dropped.map(({ id }) => id).filter((id) => !spared.has(id)),
    addedLinks,
    removedLinks,
    updated,
    unchanged: document.statements.length - created.length - updated,
    spared: spared.size,
    overruledLinks: document.links.filter(
      (link) => !isSameBearing(storedLinks.get(linkKey(link)) ?? link, link),
    ).length,
    newPremises: addedLinks.filter((link) => link.premise && wasPlain.has(linkKey(link))).length,
  };
}

type EditedFields = DocumentChanges['rewritten'][number]['edited'];

/** "<field> <fingerprint>" for each field that the file sets. The text has a fingerprint of its own. */
function fieldFingerprints(statement: DocumentStatement): string[] {
  const fields = [...CONTENT_FIELD_NAMES, 'conceptIds' as const].filter(
    (field) => field !== 'text' && field in statement,
  );
  return fields.map((field) => `${field} ${digest(statement[field])}`);
}

/** The part of their origin that all of a document's statements and questions share. */
export type Source = Pick<Origin, 'contributed'> & { documentId: string };

function originOf(statement: DocumentStatement, { documentId, contributed }: Source): StatementOrigin {
  const { sourceKey, sourceText } = fingerprintsOf(statement);
  const fingerprints = fieldFingerprints(statement);
  const importedFields = fingerprints.length > 0 ? fingerprints : undefined;
  return {
    documentId,
    contributed,
    sourceKey,
    sourceText,
    inputDigest: inputDigestOf(statement),
    importedFields,
  };
}

function editedFields({ statement, before }: Plan['rewritten'][number]): EditedFields {
  const [was, is] = [before.importedFields ?? [], fieldFingerprints(statement)];
  const edited = [...was, ...is]
    .filter((mark) => !was.includes(mark) || !is.includes(mark))
    .map((mark) => mark.split(' ')[0] as keyof EditedFields)
    .filter((field) => field !== 'createdAt' || statement.createdAt);
  if (fingerprintsOf(statement).sourceText !== before.sourceText) edited.push('text');
  return Object.fromEntries(edited.map((field) => [field, statement[field]]));
}

export function changesOf(plan: Plan, source: Source, people: PersonRecord[]): DocumentChanges {
  const { created, removedIds, addedLinks, removedLinks } = plan;
  const rewritten = plan.rewritten.map((each) => ({
    record: each.statement,
    edited: editedFields(each),
    wasKind: each.before.kind,
  }));
  return {
    documentId: source.documentId,
    people,
    created,
    rewritten,
    removedIds,
    addedLinks,
    removedLinks,
    originOf: (record) => originOf(record, source),
  };
}
