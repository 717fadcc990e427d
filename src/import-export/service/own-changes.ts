// The rules in debate/commands/rules.ts, for all the changes of a contributor's import at once.

import { isDeepStrictEqual } from 'node:util';
import { forbidden } from '../../access/permissions.js';
import type { Viewer } from '../../access/viewer.js';
import { byId, required } from '../../common/collections.js';
import { PublicError } from '../../common/errors.js';
import { caption } from '../../common/text.js';
import { mayRetitle } from '../../debate/commands/rules.js';
import type { DocumentChanges } from '../../debate/events.js';
import type { EvidenceRecord, StatementRecord } from '../../debate/model/records.js';
import { gistOf } from '../../debate/model/wording.js';
import type { DebateReader, WholeStatement } from '../../debate/reader.js';
import { type Document, linkKey } from '../../formats/document.js';

const NAMES_SHOWN = 5;

function figuresBy(viewer: Viewer, { ratings = [] }: Pick<StatementRecord, 'ratings'>): object {
  return Object.fromEntries(
    ratings.filter(({ personId }) => personId === viewer.id).map(({ figure, value }) => [figure, value]),
  );
}

/** Whether the file keeps each of its sources that others have reviewed or rated, as it is. */
function keepsJudgedSources(viewer: Viewer, was: WholeStatement, is: StatementRecord): boolean {
  const given = new Map(is.evidence?.map((item) => [item.id, item]));
  const importedIds = new Set<string | undefined>(
    was.evidence.filter(({ documentId }) => documentId !== undefined).map(({ id }) => id),
  );
  const substanceOf = (item?: EvidenceRecord): unknown =>
    item && [item.title, item.url, item.publishedAt, figuresBy(viewer, item)];
  return (was.record.evidence ?? [])
    .filter(
      ({ id, reviews = [], ratings = [] }) =>
        importedIds.has(id) && [...reviews, ...ratings].some(({ personId }) => personId !== viewer.id),
    )
    .every((item) => isDeepStrictEqual(substanceOf(item), substanceOf(given.get(item.id))));
}

/** Those that are taken up, and would change by more than new sources or a belief's title. */
async function rewrittenTooFar(
  reader: DebateReader,
  viewer: Viewer,
  rewritten: DocumentChanges['rewritten'],
): Promise<string[]> {
  const stored = await reader.talliedRecords(await reader.findMany(rewritten.map(({ record }) => record.id)));
  const before = new Map(stored.map((each) => [each.record.id, each]));
  const isAllowed = ({ record, edited }: (typeof rewritten)[number]): boolean => {
    const was = required(before, record.id);
    return (
      record.kind === was.record.kind &&
      Object.keys(edited).every((field) => field === 'title' && mayRetitle(viewer, was.node)) &&
      isDeepStrictEqual(figuresBy(viewer, record), figuresBy(viewer, was.record)) &&
      keepsJudgedSources(viewer, was, record)
    );
  };
  return rewritten.filter((each) => !isAllowed(each)).map(({ record }) => record.id);
}

/** The stored arguments that would gain or lose a premise, and that the viewer may not edit. */
async function fixedAmongRepremised(
  reader: DebateReader,
  viewer: Viewer,
  { addedLinks, removedLinks }: DocumentChanges,
): Promise<string[]> {
  const targets = await reader.findMany(
    [...addedLinks, ...removedLinks].filter(({ premise }) => premise).map(({ toId }) => toId),
  );
  const takenUpIds = await reader.takenUpAmong(targets.filter(({ authorId }) => authorId === viewer.id));
  return targets
    .filter(({ id, authorId }) => authorId !== viewer.id || takenUpIds.has(id))
    .map(({ id }) => id);
}

/** Repeating a reason beneath one statement would push the scores, and would bring a refuted one back to life. */
async function assertNoCopies(
  reader: DebateReader,
  document: Document,
  changes: DocumentChanges,
): Promise<void> {
  const inFile = byId(document.statements);
  const rewordedIds = new Set(
    changes.rewritten.filter(({ edited }) => 'text' in edited).map(({ record }) => record.id),
  );
  const [goneIds, goneLinks] = [new Set(changes.removedIds), new Set(changes.removedLinks.map(linkKey))];
  const standing = await reader.linksOutOf(await reader.findMany([...rewordedIds]));
  const places = [...standing.filter((link) => !goneLinks.has(linkKey(link))), ...changes.addedLinks];
  const said = new Map<string, string>();
  const keyOf = (toId: string, text: string): string => JSON.stringify([toId, gistOf(text)]);
  for (const { id, text, toId } of await reader.reasonTexts(
    await reader.findMany(places.map((link) => link.toId)),
  ))
    if (!goneIds.has(id) && !rewordedIds.has(id) && !goneLinks.has(linkKey({ fromId: id, toId })))
      said.set(keyOf(toId, text), id);
  for (const { fromId, toId } of places) {
    const { text } = required(inFile, fromId);
    if ((said.get(keyOf(toId, text)) ?? fromId) !== fromId)
      throw new PublicError(
        'CONFLICT',
        `“${caption(text)}” would be said twice beneath one statement. Take it out of the file, or reword it.`,
      );
    said.set(keyOf(toId, text), fromId);
  }
}

/** `takenUpIds` are those of the document's stored statements that others have built on. */
export async function assertOwnChanges(
  reader: DebateReader,
  viewer: Viewer,
  document: Document,
  changes: DocumentChanges,
  takenUpIds: ReadonlySet<string>,
): Promise<void> {
  const fixed = await reader.findMany([
    ...(await rewrittenTooFar(
      reader,
      viewer,
      changes.rewritten.filter(({ record }) => takenUpIds.has(record.id)),
    )),
    ...changes.removedLinks.map(({ fromId }) => fromId).filter((id) => takenUpIds.has(id)),
    ...(await fixedAmongRepremised(reader, viewer, changes)),
  ]);
  if (fixed.length > 0) {
    const names = fixed.slice(0, NAMES_SHOWN).map(({ text }) => `“${caption(text)}”`);
    if (fixed.length > NAMES_SHOWN) names.push(`and ${fixed.length - NAMES_SHOWN} more`);
    throw forbidden(
      `The file changes what another person has written or built on, which only a moderator may do: ${names.join(', ')}. ` +
        'Nothing was stored. Put that back as it was, and add what is new as a statement of its own.',
    );
  }
  await assertNoCopies(reader, document, changes);
}
