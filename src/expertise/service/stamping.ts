import { authorize } from '../../access/permissions.js';
import type { RequestContext } from '../../api/request-context.js';
import { groupBy, required } from '../../common/collections.js';
import type { QueryRunner } from '../../db/database.js';
import type { WriteTransaction } from '../../db/write-transaction.js';
import { EXPERTISE_MODEL, expertiseOn } from '../../debate/scoring/expertise.js';
import { type Contribution, moves, newDeeds } from '../../debate/store/deeds.js';
import { idsBeneath } from '../../debate/store/links.js';
import { saveActors } from '../../people/store/people.js';
import { ledgersOf } from '../../trust/service/replays.js';
import { trustChanges } from '../../trust/store/events.js';
import { deedsSince, saveStamps, setSharing, sharing, type Stamp, subjectConcepts } from '../store/stamps.js';

/** Each deed as of its own time. One pass through a person's events serves all their deeds. */
async function stampsFor(runner: QueryRunner, deeds: readonly Contribution[]): Promise<Stamp[]> {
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

function deedsAfter(
  runner: QueryRunner,
  changes: { personId: string; from: Date }[],
): Promise<Contribution[]> {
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
  runner: QueryRunner,
  moved: { personId: string; statementId: string }[],
): Promise<Contribution[]> {
  const deeds: Contribution[][] = [];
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
export async function stampExpertise(tx: WriteTransaction): Promise<void> {
  const [deeds, changes, moved] = [newDeeds.take(tx), trustChanges.take(tx), moves.take(tx)];
  const sharers = await sharing(tx, [
    ...new Set([...deeds, ...changes, ...moved].map(({ personId }) => personId)),
  ]);
  if (sharers.size === 0) return;
  const isShared = ({ personId }: { personId: string }): boolean => sharers.has(personId);
  const due = [
    ...deeds.filter(isShared),
    ...(await deedsAfter(tx, changes.filter(isShared))),
    ...(await deedsMoved(tx, moved.filter(isShared))),
  ];
  await saveStamps(tx, await stampsFor(tx, due));
}

/** Opting in stamps the person's earlier deeds too, and opting out zeroes them. Returns their id. */
export function shareExpertise(context: RequestContext, share: boolean): Promise<string> {
  const viewer = authorize(context.viewer, 'shareExpertise');
  const personId = viewer.id;
  return context.write(async (tx) => {
    if (share && (await sharing(tx, [personId])).has(personId)) return personId;
    await saveActors(tx, viewer);
    await setSharing(tx, personId, share);
    const deeds = await deedsSince(tx, [{ personId }]);
    await saveStamps(
      tx,
      share ? await stampsFor(tx, deeds) : deeds.map((deed) => ({ ...deed, expertise: 0 })),
    );
    return personId;
  });
}
