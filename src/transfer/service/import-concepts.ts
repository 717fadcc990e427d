import { digest } from '../../common/digest.js';
import { atLine, notFound } from '../../common/errors.js';
import { type BundleRecord, conceptLinkKey, type ConceptLinkRecord } from '../../concepts/core/records.js';
import {
  bundleNamesOfDocument,
  bundlesByName,
  deleteBundles,
  saveBundles,
} from '../../concepts/store/bundles.js';
import {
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
import type { Write } from '../../neo4j/write.js';
import type { ConceptFile, Located } from '../core/learning-file.js';
import { type Counts, describeCounts, type Outcome, totalOf } from '../core/report.js';
import { planShared, type SharedPlan } from '../core/shared-entries.js';
import { Tally } from '../core/tally.js';

function valuesOf<Value>(entries: readonly Located<Value>[]): Value[] {
  return entries.map(({ value }) => value);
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

async function planConcepts(
  write: Write,
  documentId: string,
  file: ConceptFile,
  tally: Tally,
): Promise<SharedPlan<StoredConcept>> {
  const mentions = mentionsIn(file);
  const given: StoredConcept[] = [
    ...valuesOf(file.concepts).map(({ id, name, description }) => ({
      id,
      name,
      description,
      inputDigest: digest([name, description]),
    })),
    ...[...mentions.keys()].map((id) => ({ id, name: id })),
  ];
  const stored = await conceptsById(write, [
    ...given.map(({ id }) => id),
    ...(await conceptIdsOfDocument(write, documentId)),
  ]);
  for (const [id, { line }] of mentions) {
    if (stored.has(id)) continue;
    if (!file.linksOnly) throw atLine(line(), notFound('concept', id));
    tally.count('Unknown ids, made into concepts of that name');
  }
  return planShared(documentId, given, [...stored.values()], {
    keyOf: ({ id }) => id,
    isSame: ({ inputDigest }, known) => inputDigest === undefined || inputDigest === known.inputDigest,
  });
}

async function updateLinks(write: Write, documentId: string, given: ConceptLinkRecord[]): Promise<Counts> {
  const stored = [...(await storedLinks(write, given)), ...(await linksOfDocument(write, documentId))];
  const { saved, removed, counts } = planShared(documentId, given, stored, {
    keyOf: conceptLinkKey,
    isSame: (link, known) => link.inferenceStrength === known.inferenceStrength,
  });
  await deleteConceptLinks(write, [...removed, ...saved]);
  await createConceptLinks(write, saved);
  return counts;
}

async function updateBundles(write: Write, documentId: string, given: BundleRecord[]): Promise<Counts> {
  const names = [...given.map(({ name }) => name), ...(await bundleNamesOfDocument(write, documentId))];
  const contentOf = ({ required }: BundleRecord): string =>
    JSON.stringify(required.map((each) => [each.conceptId, each.minLevel, each.minConfidence]));
  const { saved, removed, counts } = planShared(
    documentId,
    given,
    [...(await bundlesByName(write, names)).values()],
    {
      keyOf: ({ name }) => name,
      isSame: (bundle, known) => contentOf(bundle) === contentOf(known),
    },
  );
  await deleteBundles(
    write,
    removed.map(({ name }) => name),
  );
  await saveBundles(write, saved);
  return counts;
}

/** Returns how many it removed. */
async function removeUnused(write: Write, dropped: StoredConcept[], tally: Tally): Promise<number> {
  const uses = await conceptUses(
    write,
    dropped.map(({ id }) => id),
  );
  const unused = [...uses].flatMap(([id, { relationships }]) => (relationships > 0 ? [] : id));
  await deleteConcepts(write, unused);
  tally.count(
    'Concepts that the file no longer has, kept because they are in use',
    dropped.length - unused.length,
  );
  return unused.length;
}

export async function importConcepts(write: Write, documentId: string, file: ConceptFile): Promise<Outcome> {
  const tally = new Tally();
  const concepts = await planConcepts(write, documentId, file, tally);
  await saveConcepts(write, concepts.saved);
  const links = await updateLinks(write, documentId, valuesOf(file.links));
  const bundles = await updateBundles(write, documentId, valuesOf(file.bundles));
  const removed = await removeUnused(write, concepts.removed, tally);
  const parts = { Concepts: { ...concepts.counts, removed }, Links: links, Bundles: bundles };
  const breakdown = Object.entries(parts)
    .filter(([, counts]) => Object.values(counts).some(Boolean))
    .map(([what, counts]) => `${what}: ${describeCounts(counts)}.`);
  return {
    format: file.format,
    ...totalOf(Object.values(parts)),
    notes: [...breakdown, ...file.notes, ...tally.notes()],
  };
}
