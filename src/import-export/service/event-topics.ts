import type { Viewer } from '../../access/viewer.js';
import type { PublicError } from '../../common/errors.js';
import { allConceptNames, conceptsById, saveConcepts } from '../../concepts/store/concepts.js';
import type { WriteTransaction } from '../../db/write-transaction.js';
import { ROWS_NAMED } from '../../formats/bad-rows.js';
import { type ImportNotes, MANY_NAMES } from '../../formats/import-notes.js';
import { futureError } from '../../trust/service/log.js';
import { ownEventsError } from '../../trust/service/privacy.js';
import { type Fault, type Placed, PlacedError, type PlacedEvents } from '../core/places.js';
import { TopicMatcher } from '../core/topics.js';

/** A new topic this close to a known concept may be a slip. */
const NEAR_LETTERS = 2;

/** Creates a markbook's new topics, and gives the concept of each topic that means just one. */
async function matchTopics(
  tx: WriteTransaction,
  file: PlacedEvents,
  notes: ImportNotes,
): Promise<{ ids: Map<string, string>; matcher: TopicMatcher }> {
  const topics = [...new Set([...file.verifications, ...file.claims].map(({ value }) => value.conceptId))];
  const ids = new Map(Array.from((await conceptsById(tx, topics)).keys(), (id) => [id, id]));
  const unknown = topics.filter((topic) => !ids.has(topic));
  const stored = unknown.length > 0 ? await allConceptNames(tx) : [];
  const [matcher, known, created] = [
    new TopicMatcher(stored),
    new TopicMatcher(stored),
    [] as { id: string; name: string }[],
  ];
  for (const topic of unknown) {
    if (file.isMarkbook && matcher.matchesOf(topic).length === 0) {
      const near =
        created.length < MANY_NAMES && topic.length > 2 * NEAR_LETTERS
          ? known.nearestTo(topic, NEAR_LETTERS)
          : undefined;
      if (near && near.name.replace(/\d/g, '') !== topic.replace(/\d/g, ''))
        notes.countNamed(
          'New concepts that may be a known one, under another spelling',
          `${topic} and ${near.name}`,
          MANY_NAMES,
        );
      notes.countNamed('New concepts, which anyone who can read this space sees', topic, MANY_NAMES);
      created.push({ id: topic, name: topic });
      matcher.add({ id: topic, name: topic });
    }
    const [match, ...others] = matcher.matchesOf(topic);
    if (match && others.length === 0) ids.set(topic, match.id);
  }
  await saveConcepts(tx, created);
  return { ids, matcher };
}

/** The file with the id of a concept for each topic. It is refused with all the rows that cannot be stored. */
export async function withConceptIds(
  tx: WriteTransaction,
  file: PlacedEvents,
  viewer: Viewer,
  notes: ImportNotes,
): Promise<PlacedEvents> {
  const { ids, matcher } = await matchTopics(tx, file, notes);
  const faults: Fault[] = [];
  function matched<Value extends { personId: string; conceptId: string; timestamp?: Date }>(
    entries: Placed<Value>[],
    errorOf: (value: Value) => PublicError | undefined = () => undefined,
  ): Placed<Value>[] {
    return entries.map(({ value, place }) => {
      const conceptId = ids.get(value.conceptId);
      if (faults.length <= ROWS_NAMED) {
        const error =
          conceptId === undefined
            ? matcher.errorFor(value.conceptId)
            : (futureError(value, tx.now) ?? errorOf(value));
        if (error) faults.push({ place, error });
      }
      return { place, value: { ...value, conceptId: conceptId ?? value.conceptId } };
    });
  }
  const verifications = matched(file.verifications, ({ personId }) => ownEventsError(viewer, personId));
  const claims = matched(file.claims);
  const [first, ...others] = faults;
  if (first) throw new PlacedError(first.place, first.error, others);
  return { ...file, verifications, claims };
}
