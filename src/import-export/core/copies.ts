import { append, byId, groupBy } from '../../common/collections.js';
import type { LinkRecord } from '../../debate/model/records.js';
import { gistOf } from '../../debate/model/wording.js';
import { type Document, linkKey } from '../../formats/document.js';
import { ImportNotes } from '../../formats/import-notes.js';

/** For each copy, an earlier statement that says the same on the same side of the same statement. */
function originalsIn({ statements, links }: Document): Map<string, string> {
  const gists = new Map(statements.map(({ id, kind, text }) => [id, `${kind} ${gistOf(text)}`]));
  const [originals, said] = [new Map<string, string>(), new Map<string, string>()];
  const linksTo = groupBy(links, ({ toId }) => toId);
  // The reasons of a copy join those of its original, where they may be copies in turn. So they are looked at again.
  const queue = [...links];
  for (const { fromId, toId, stance } of queue) {
    const [id, targetId] = [firstOf(originals, fromId), firstOf(originals, toId)];
    const key = JSON.stringify([targetId, stance, gists.get(id)]);
    const original = firstOf(originals, said.get(key) ?? id);
    said.set(key, original);
    if (original === id) continue;
    originals.set(id, original);
    for (const link of linksTo.get(id) ?? []) {
      queue.push(link);
      append(linksTo, original, link);
    }
  }
  return originals;
}

function firstOf(originals: ReadonlyMap<string, string>, id: string): string {
  let first = id;
  for (let earlier; (earlier = originals.get(first)) !== undefined;) first = earlier;
  return first;
}

/** A contributor may not repeat a reason, though other tools allow it. So a copy gives its links and sources to its original. */
export function withCopiesMerged(document: Document): Document {
  const originals = originalsIn(document);
  if (originals.size === 0) return document;
  const [idOf, notes] = [(id: string): string => firstOf(originals, id), new ImportNotes()];
  const statements = byId(document.statements.filter(({ id }) => !originals.has(id)));
  for (const [id, alike] of groupBy(document.statements, (statement) => idOf(statement.id))) {
    const [original, evidence] = [statements.get(id), alike.flatMap((statement) => statement.evidence ?? [])];
    if (original && evidence.length > 0) statements.set(id, { ...original, evidence });
  }
  const links = new Map<string, LinkRecord>();
  for (const given of document.links) {
    const link = { ...given, fromId: idOf(given.fromId), toId: idOf(given.toId) };
    if (link.fromId !== link.toId && !links.has(linkKey(link))) links.set(linkKey(link), link);
  }
  notes.count('Statements that repeat another beneath the same statement, merged into it', originals.size);
  return {
    ...document,
    statements: [...statements.values()],
    links: [...links.values()],
    questions: document.questions.map((question) => ({
      ...question,
      optionIds: [...new Set(question.optionIds.map(idOf))],
    })),
    notes: [...document.notes, ...notes.list()],
  };
}
