import { authorize } from '../../access/permissions.js';
import type { Call } from '../../api/call.js';
import { type Deed, moves, newDeeds } from '../../beliefs/store/deeds.js';
import { idsBeneath } from '../../beliefs/store/links.js';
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

function deedsAfter(runner: Runner, changes: { personId: string; from: Date }[]): Promise<Deed[]> {
  const earliest = new Map<string, Date>();
  for (const { personId, from } of changes)
    if (from <= (earliest.get(personId) ?? from)) earliest.set(personId, from);
  return deedsSince(
    runner,
    [...earliest].map(([personId, from]) => ({ personId, from })),
  );
}

/** Otherwise a person could write or vote under a belief of their choice, and carry the stamp elsewhere. */
async function deedsMoved(
  runner: Runner,
  moved: { personId: string; statementId: string }[],
): Promise<Deed[]> {
  const deeds: Deed[][] = [];
  for (const [personId, own] of groupBy(moved, (move) => move.personId)) {
    const beneath = await idsBeneath(
      runner,
      own.map(({ statementId }) => statementId),
    );
    deeds.push(
      (await deedsSince(runner, [{ personId }])).filter(({ argumentId }) => beneath.has(argumentId)),
    );
  }
  return deeds.flat();
}

/** Stamps the transaction's new deeds, and the earlier ones that it bears on. */
export async function stampExpertise(write: Write): Promise<void> {
  const [deeds, changes, moved] = [newDeeds.take(write), trustChanges.take(write), moves.take(write)];
  const sharers = await sharing(write, [
    ...new Set([...deeds, ...changes, ...moved].map(({ personId }) => personId)),
  ]);
  if (sharers.size === 0) return;
  const isShared = ({ personId }: { personId: string }): boolean => sharers.has(personId);
  const due = [
    ...deeds.filter(isShared),
    ...(await deedsAfter(write, changes.filter(isShared))),
    ...(await deedsMoved(write, moved.filter(isShared))),
  ];
  await saveStamps(write, await stampsFor(write, due));
}

/** Opting in stamps the person's earlier deeds too, and opting out zeroes them. Returns their id. */
export function shareExpertise(call: Call, share: boolean): Promise<string> {
  const viewer = authorize(call.viewer, 'shareExpertise');
  const personId = viewer.id;
  return call.write(async (write) => {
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
