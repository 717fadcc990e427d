import { groupBy } from '../../common/collections.js';
import type { WriteTransaction } from '../../db/write-transaction.js';
import { type ImportNotes, MANY_NAMES } from '../../formats/import-notes.js';
import { looseName, nearestTo } from '../../formats/learning/names.js';
import { allPeople, peopleById } from '../../people/store/people.js';

/** Each new name is compared with each known one. Beyond this many pairs, only case and spacing are. */
const MOST_PAIRS = 5_000_000;
const STEPS_PER_PAIR = 10;

/** "Smith, Ann" is "Ann Smith". */
function keyOf(name: string): string {
  return looseName(name.replace(/^([^,]+),([^,]+)$/, '$2 $1'));
}

/** Those whom the space does not know yet. */
export async function unknownAmong(tx: WriteTransaction, personIds: Iterable<string>): Promise<string[]> {
  const ids = [...new Set(personIds)];
  const known = await peopleById(tx, ids);
  return ids.filter((id) => !known.has(id));
}

/** A slip in a name would split a pupil's results between two people, and nobody would see why. */
export async function noteNewPeople(
  tx: WriteTransaction,
  newIds: readonly string[],
  notes: ImportNotes,
): Promise<void> {
  if (newIds.length === 0) return;
  const known = new Map<string, string>();
  for (const { id, name = id } of await allPeople(tx))
    for (const each of [name, id]) known.set(keyOf(each), id);
  const comparesAll = known.size * newIds.length <= MOST_PAIRS;
  // "Pupil 1" and "Pupil 2" are no slip, so only names with the same digits are compared.
  const digitsOf = (key: string): string => key.replace(/\D/g, '');
  const byDigits = groupBy(known.keys(), digitsOf);
  await tx.budget.map(newIds, comparesAll ? known.size * STEPS_PER_PAIR : STEPS_PER_PAIR, (id) => {
    notes.countNamed('New people', id, MANY_NAMES);
    const key = keyOf(id);
    const candidates = comparesAll ? (byDigits.get(digitsOf(key)) ?? []) : [];
    const near = known.get(key) ?? known.get(nearestTo(key, candidates, key.length > 3 ? 2 : 1) ?? '');
    if (near !== undefined)
      notes.countNamed(
        'New people who may be someone known, under another spelling',
        `${id} and ${near}`,
        MANY_NAMES,
      );
  });
}
