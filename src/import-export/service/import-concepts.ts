import { digest } from '../../common/digest.js';
import { notFound } from '../../common/errors.js';
import { type BundleRecord, conceptLinkKey, type ConceptLinkRecord } from '../../concepts/core/records.js';
import {
  bundleNamesOfDocument,
  bundlesByName,
  deleteBundles,
  saveBundles,
} from '../../concepts/store/bundles.js';
import {
  allConceptNames,
  conceptIdsOfDocument,
  conceptsById,
  conceptUses,
  deleteConcepts,
  saveConcepts,
  type StoredConcept,
} from '../../concepts/store/concepts.js';
import {
  createConceptLinks,
  deleteConceptLinks,
  linksOfDocument,
  storedLinks,
} from '../../concepts/store/links.js';
import type { WriteTransaction } from '../../db/write-transaction.js';
import { ImportNotes } from '../../formats/import-notes.js';
import { type Placed, type PlacedConcepts, PlacedError } from '../core/places.js';
import { describeCounts, type ImportCounts, type ImportResult, totalOf } from '../core/report.js';
import { planShared, type SharedPlan } from '../core/shared-entries.js';
import { TopicMatcher } from '../core/topics.js';

function valuesOf<Value>(entries: readonly Placed<Value>[]): Value[] {
  return entries.map(({ value }) => value);
}

/** The concepts that links and bundles name and the file does not define, each with its first mention. */
function mentionsIn({ concepts, links, bundles }: PlacedConcepts): Map<string, Placed<unknown>> {
  const mentions = new Map<string, Placed<unknown>>();
  const mention = (id: string, entry: Placed<unknown>): unknown =>
    mentions.has(id) || mentions.set(id, entry);
  for (const link of links) for (const id of [link.value.fromId, link.value.toId]) mention(id, link);
  for (const bundle of bundles) for (const { conceptId } of bundle.value.required) mention(conceptId, bundle);
  for (const { value } of concepts) mentions.delete(value.id);
  return mentions;
}

/** Two sheets may number their rows alike, or spell one topic in two ways. */
async function noteLikelySlips(
  tx: WriteTransaction,
  given: StoredConcept[],
  stored: ReadonlyMap<string, StoredConcept>,
  notes: ImportNotes,
): Promise<void> {
  const matcher = new TopicMatcher(given.some(({ id }) => !stored.has(id)) ? await allConceptNames(tx) : []);
  for (const { id, name, inputDigest } of given) {
    const known = stored.get(id);
    const [twin] = known ? [] : matcher.matchesOf(id);
    if (twin)
      notes.countNamed(
        'New concepts that are spelt much like a known one, kept apart',
        `${id} and ${twin.id}`,
      );
    if (known?.inputDigest !== undefined && inputDigest !== undefined && known.name !== name)
      notes.countNamed('Concepts renamed', `${known.name} to ${name}`);
  }
}

async function planConcepts(
  tx: WriteTransaction,
  documentId: string,
  file: PlacedConcepts,
  notes: ImportNotes,
): Promise<SharedPlan<StoredConcept>> {
  const mentions = mentionsIn(file);
  const given: StoredConcept[] = [
    ...valuesOf(file.concepts).map(({ id, name, description }) => ({
      id,
      name,
      description,
      // A list of links that only names a concept must not take away what another file says of it.
      inputDigest: file.linksOnly && name === id ? undefined : digest([name, description]),
    })),
    ...[...mentions.keys()].map((id) => ({ id, name: id })),
  ];
  const stored = await conceptsById(tx, [
    ...given.map(({ id }) => id),
    ...(await conceptIdsOfDocument(tx, documentId)),
  ]);
  for (const [id, { place }] of mentions) {
    if (stored.has(id)) continue;
    if (!file.linksOnly) throw new PlacedError(place, notFound('concept', id));
    notes.count('Unknown ids, made into concepts of that name');
  }
  await noteLikelySlips(tx, given, stored, notes);
  return planShared(documentId, given, [...stored.values()], {
    keyOf: ({ id }) => id,
    isSame: ({ inputDigest }, known) => inputDigest === undefined || inputDigest === known.inputDigest,
  });
}

async function updateLinks(
  tx: WriteTransaction,
  documentId: string,
  given: ConceptLinkRecord[],
): Promise<ImportCounts> {
  const stored = [...(await storedLinks(tx, given)), ...(await linksOfDocument(tx, documentId))];
  const { saved, removed, counts } = planShared(documentId, given, stored, {
    keyOf: conceptLinkKey,
    isSame: (link, known) => link.inferenceStrength === known.inferenceStrength,
  });
  await deleteConceptLinks(tx, [...removed, ...saved]);
  await createConceptLinks(tx, saved);
  return counts;
}

async function updateBundles(
  tx: WriteTransaction,
  documentId: string,
  given: BundleRecord[],
): Promise<ImportCounts> {
  const names = [...given.map(({ name }) => name), ...(await bundleNamesOfDocument(tx, documentId))];
  const contentOf = ({ required }: BundleRecord): string =>
    JSON.stringify(required.map((each) => [each.conceptId, each.minLevel, each.minConfidence]));
  const { saved, removed, counts } = planShared(
    documentId,
    given,
    [...(await bundlesByName(tx, names)).values()],
    {
      keyOf: ({ name }) => name,
      isSame: (bundle, known) => contentOf(bundle) === contentOf(known),
    },
  );
  await deleteBundles(
    tx,
    removed.map(({ name }) => name),
  );
  await saveBundles(tx, saved);
  return counts;
}

/** Returns how many it removed. */
async function removeUnused(
  tx: WriteTransaction,
  dropped: StoredConcept[],
  notes: ImportNotes,
): Promise<number> {
  const uses = await conceptUses(
    tx,
    dropped.map(({ id }) => id),
  );
  const unused = [...uses].flatMap(([id, { relationships }]) => (relationships > 0 ? [] : id));
  await deleteConcepts(tx, unused);
  notes.count(
    'Concepts that the file no longer has, kept because they are in use',
    dropped.length - unused.length,
  );
  return unused.length;
}

export async function importConcepts(
  tx: WriteTransaction,
  documentId: string,
  file: PlacedConcepts,
): Promise<ImportResult> {
  const notes = new ImportNotes();
  const concepts = await planConcepts(tx, documentId, file, notes);
  await saveConcepts(tx, concepts.saved);
  const links = await updateLinks(tx, documentId, valuesOf(file.links));
  const bundles = await updateBundles(tx, documentId, valuesOf(file.bundles));
  const removed = await removeUnused(tx, concepts.removed, notes);
  const parts = { Concepts: { ...concepts.counts, removed }, Links: links, Bundles: bundles };
  const breakdown = Object.entries(parts)
    .filter(([, counts]) => Object.values(counts).some(Boolean))
    .map(([what, counts]) => `${what}: ${describeCounts(counts)}.`);
  return {
    format: file.format,
    ...totalOf(Object.values(parts)),
    notes: [...breakdown, ...file.notes, ...notes.list()],
  };
}
