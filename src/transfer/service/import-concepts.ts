// Concepts are shared between documents. The file that was imported last decides what one says, and a file
// removes only what it has brought and nothing else uses.

import { digest } from '../../common/digest.js';
import { atLine, notFound } from '../../common/errors.js';
import {
  type BundleRecord,
  conceptLinkKey,
  type ConceptLinkRecord,
  type ConceptRecord,
} from '../../concepts/core/records.js';
import { bundlesByName, deleteBundlesExcept, saveBundles } from '../../concepts/store/bundles.js';
import {
  conceptIdsOfDocument,
  conceptsById,
  conceptUses,
  deleteConcepts,
  saveConcepts,
} from '../../concepts/store/concepts.js';
import {
  createConceptLinks,
  deleteConceptLinks,
  linksOfDocument,
  storedLinks,
} from '../../concepts/store/links.js';
import type { Write } from '../../neo4j/write.js';
import type { ConceptFile, Located } from '../core/learning-file.js';
import { type Counts, describeCounts, type Outcome, totalOf } from '../core/report.js';
import { Tally } from '../core/tally.js';

function valuesOf<Value>(entries: readonly Located<Value>[]): Value[] {
  return entries.map(({ value }) => value);
}

function countsOf<Entry>(
  all: Entry[],
  changed: Entry[],
  wasStored: (entry: Entry) => boolean,
  removed = 0,
): Counts {
  const updated = changed.filter(wasStored).length;
  return { created: changed.length - updated, updated, removed, unchanged: all.length - changed.length };
}

/** The concepts that links and bundles name and the file does not define, each with its first mention. */
function mentionsIn({ concepts, links, bundles }: ConceptFile): Map<string, Located<unknown>> {
  const mentions = new Map<string, Located<unknown>>();
  const mention = (id: string, entry: Located<unknown>): unknown =>
    mentions.has(id) || mentions.set(id, entry);
  for (const link of links) for (const id of [link.value.fromId, link.value.toId]) mention(id, link);
  for (const bundle of bundles) for (const { conceptId } of bundle.value.required) mention(conceptId, bundle);
  for (const { value } of concepts) mentions.delete(value.id);
  return mentions;
}

async function defineConcepts(write: Write, documentId: string, concepts: ConceptRecord[]): Promise<Counts> {
  const stored = await conceptsById(
    write,
    concepts.map(({ id }) => id),
  );
  const rows = concepts.map(({ id, name, description }) => ({
    id,
    name,
    description,
    documentId,
    inputDigest: digest([name, description]),
  }));
  const changed = rows.filter(({ id, inputDigest }) => stored.get(id)?.inputDigest !== inputDigest);
  await saveConcepts(write, changed);
  return countsOf(rows, changed, ({ id }) => stored.has(id));
}

async function createMentioned(
  write: Write,
  documentId: string,
  file: ConceptFile,
  tally: Tally,
): Promise<Counts> {
  const mentions = mentionsIn(file);
  const stored = await conceptsById(write, [...mentions.keys()]);
  const unknown = [...mentions].filter(([id]) => !stored.has(id));
  const [first] = unknown;
  if (first && !file.linksOnly) throw atLine(first[1].line(), notFound('concept', first[0]));
  await saveConcepts(
    write,
    unknown.map(([id]) => ({ id, name: id, documentId })),
  );
  tally.count('Unknown ids, made into concepts of that name', unknown.length);
  return countsOf(file.linksOnly ? [...mentions] : [], unknown, () => false);
}

async function updateLinks(write: Write, documentId: string, links: ConceptLinkRecord[]): Promise<Counts> {
  const stored = new Map((await storedLinks(write, links)).map((link) => [conceptLinkKey(link), link]));
  const wasStored = (link: ConceptLinkRecord): boolean => stored.has(conceptLinkKey(link));
  const changed = links.filter(
    (link) => stored.get(conceptLinkKey(link))?.inferenceStrength !== link.inferenceStrength,
  );
  const dropped = (await linksOfDocument(write, documentId)).filter((link) => !wasStored(link));
  await deleteConceptLinks(write, [...dropped, ...changed.filter(wasStored)]);
  await createConceptLinks(write, changed, documentId);
  return countsOf(links, changed, wasStored, dropped.length);
}

async function updateBundles(write: Write, documentId: string, bundles: BundleRecord[]): Promise<Counts> {
  const names = bundles.map(({ name }) => name);
  const stored = await bundlesByName(write, names);
  const contentOf = (bundle?: BundleRecord): string =>
    JSON.stringify(bundle?.required.map((each) => [each.conceptId, each.minLevel, each.minConfidence]));
  const changed = bundles.filter((bundle) => contentOf(bundle) !== contentOf(stored.get(bundle.name)));
  await saveBundles(write, changed, documentId);
  return countsOf(
    bundles,
    changed,
    ({ name }) => stored.has(name),
    await deleteBundlesExcept(write, documentId, names),
  );
}

async function removeDropped(
  write: Write,
  documentId: string,
  file: ConceptFile,
  tally: Tally,
): Promise<number> {
  const named = new Set([...file.concepts.map(({ value }) => value.id), ...mentionsIn(file).keys()]);
  const dropped = (await conceptIdsOfDocument(write, documentId)).filter((id) => !named.has(id));
  const unused = [...(await conceptUses(write, dropped))].flatMap(([id, { relationships }]) =>
    relationships > 0 ? [] : id,
  );
  await deleteConcepts(write, unused);
  tally.count(
    'Concepts that the file no longer has, kept because they are in use',
    dropped.length - unused.length,
  );
  return unused.length;
}

export async function importConcepts(write: Write, documentId: string, file: ConceptFile): Promise<Outcome> {
  const tally = new Tally();
  const concepts = totalOf([
    await defineConcepts(write, documentId, valuesOf(file.concepts)),
    await createMentioned(write, documentId, file, tally),
  ]);
  const parts = {
    Concepts: concepts,
    Links: await updateLinks(write, documentId, valuesOf(file.links)),
    Bundles: await updateBundles(write, documentId, valuesOf(file.bundles)),
  };
  concepts.removed = await removeDropped(write, documentId, file, tally);
  const breakdown = Object.entries(parts)
    .filter(([, counts]) => Object.values(counts).some(Boolean))
    .map(([what, counts]) => `${what}: ${describeCounts(counts)}.`);
  return {
    format: file.format,
    ...totalOf(Object.values(parts)),
    notes: [...breakdown, ...file.notes, ...tally.notes()],
  };
}
