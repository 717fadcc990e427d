import { authorize } from '../../access/permissions.js';
import type { Call } from '../../api/call.js';
import { type Deed, newDeeds } from '../../beliefs/store/deeds.js';
import { groupBy, required } from '../../common/collections.js';
import type { Runner } from '../../neo4j/database.js';
import type { Write } from '../../neo4j/write.js';
import { saveActors } from '../../people/store/people.js';
import { ledgersOf } from '../../trust/service/replays.js';
import { trustChanges } from '../../trust/store/events.js';
import { EXPERTISE_MODEL, expertiseOn } from '../core/expertise.js';
import { deedsSince, saveStamps, setSharing, sharing, type Stamp, subjectConcepts } from '../store/stamps.js';

/** Each deed as of its own time. One pass through a person's events serves all their deeds. */
async function stampsFor(runner: Runner, deeds: readonly Deed[]): Promise<Stamp[]> {
  const subjects = await subjectConcepts(
    runner,
    deeds.map(({ argumentId }) => argumentId),
  );
  const deedsByPerson = groupBy(deeds, ({ personId }) => personId);
  const ledgers = await ledgersOf(runner, [...deedsByPerson.keys()]);
  return [...deedsByPerson].flatMap(([personId, own]) => {
    const replay = required(ledgers, personId)(EXPERTISE_MODEL);
    return own
      .sort((a, b) => a.at.getTime() - b.at.getTime())
      .map((deed) => {
        const at = deed.at.getTime();
        return {
          ...deed,
          expertise: expertiseOn(subjects.get(deed.argumentId) ?? [], replay.playUntil(at), at),
        };
      });
  });
}

/** Stamps the transaction's new deeds, and the earlier ones that a backdated or retracted event bears on. */
export async function stampExpertise(write: Write): Promise<void> {
  const deeds = newDeeds.take(write);
  const changedFrom = new Map<string, Date>();
  for (const { personId, from } of trustChanges.take(write)) {
    if (from <= (changedFrom.get(personId) ?? from)) changedFrom.set(personId, from);
  }
  const sharers = await sharing(write, [
    ...new Set([...deeds.map(({ personId }) => personId), ...changedFrom.keys()]),
  ]);
  if (sharers.size === 0) return;
  const isShared = ({ personId }: { personId: string }): boolean => sharers.has(personId);
  const changes = [...changedFrom].map(([personId, from]) => ({ personId, from }));
  const due = [...(await deedsSince(write, changes.filter(isShared))), ...deeds.filter(isShared)];
  await saveStamps(write, await stampsFor(write, due));
}

/** Opting in stamps the person's earlier deeds too, and opting out zeroes them. Returns their id. */
export function shareExpertise(call: Call, share: boolean): Promise<string> {
  const viewer = authorize(call.viewer, 'shareExpertise');
  const personId = viewer.id;
  return call.write(async (write) => {
    // Asking again must not be a way to have old votes weighed by concepts that were added since.
    if (share && (await sharing(write, [personId])).has(personId)) return personId;
    await saveActors(write, viewer);
    await setSharing(write, personId, share);
    const deeds = await deedsSince(write, [{ personId }]);
    await saveStamps(
      write,
      share ? await stampsFor(write, deeds) : deeds.map((deed) => ({ ...deed, expertise: 0 })),
    );
    return personId;
  });
}
