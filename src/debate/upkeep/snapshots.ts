// A vote or an argument keeps a snapshot of its person's expertise as of when it was made, so that scores do not move
// as trust decays. Only people who have opted in have any.

import { least } from 'd3-array';
import { groupBy, required } from '../../common/collections.js';
import type { QueryRunner } from '../../db/database.js';
import type { WriteTransaction } from '../../db/write-transaction.js';
import { sharing } from '../../people/store/people.js';
import { replayFactoriesOf } from '../../trust/service/replays.js';
import type { SnapshotRequest } from '../effects.js';
import type { Contribution } from '../events.js';
import { EXPERTISE_MODEL, expertiseOn } from '../scoring/expertise.js';
import { clearDeletedSnapshots } from '../store/deletions.js';
import { contributionsSince, subjectConcepts } from '../store/expertise.js';
import { idsBeneath } from '../store/graph.js';
import { applyEvent } from '../writer.js';

type Snapshot = Contribution & { expertise: number };

/** Each contribution as of its own time. One pass through a person's events serves all of theirs. */
async function snapshotsOf(runner: QueryRunner, contributions: readonly Contribution[]): Promise<Snapshot[]> {
  if (contributions.length === 0) return [];
  const subjects = await subjectConcepts(
    runner,
    contributions.map(({ argumentId }) => argumentId),
  );
  const byPerson = groupBy(contributions, ({ personId }) => personId);
  const factories = await replayFactoriesOf(runner, [...byPerson.keys()]);
  return [...byPerson].flatMap(([personId, own]) => {
    const replay = required(factories, personId)(EXPERTISE_MODEL);
    return own
      .sort((a, b) => a.at.getTime() - b.at.getTime())
      .map((contribution) => {
        const [conceptIds = [], at] = [subjects.get(contribution.argumentId), contribution.at.getTime()];
        return { ...contribution, expertise: expertiseOn(conceptIds, replay.playUntil(at), at) };
      });
  });
}

/** The contributions that one person's requests concern. */
async function contributionsFor(
  runner: QueryRunner,
  personId: string,
  requests: SnapshotRequest[],
): Promise<Contribution[]> {
  const made = requests.flatMap((request) => (request.cause === 'contributed' ? request.contribution : []));
  if (made.length === requests.length) return made;
  const movedIds = requests.flatMap((request) => (request.cause === 'relinked' ? request.statementId : []));
  const from = least(requests.flatMap((request) => (request.cause === 'trustChanged' ? request.from : [])));
  const isAll = requests.some(({ cause }) => cause === 'sharingChanged');
  const stored = await contributionsSince(runner, [
    { personId, from: isAll || movedIds.length > 0 ? undefined : from },
  ]);
  const beneath = await idsBeneath(runner, movedIds);
  return [
    ...made,
    ...stored.filter(({ argumentId, at }) => isAll || beneath.has(argumentId) || (from && at >= from)),
  ];
}

export async function refreshSnapshots(
  tx: WriteTransaction,
  requests: readonly SnapshotRequest[],
): Promise<void> {
  const byPerson = groupBy(requests, ({ personId }) => personId);
  const sharers = await sharing(tx, [...byPerson.keys()]);
  const [due, cleared]: [Contribution[][], Contribution[][]] = [[], []];
  for (const [personId, own] of byPerson) {
    if (sharers.has(personId)) due.push(await contributionsFor(tx, personId, own));
    else if (own.some(({ cause }) => cause === 'sharingChanged'))
      cleared.push(await contributionsSince(tx, [{ personId }]));
  }
  await clearDeletedSnapshots(
    tx,
    requests.flatMap((request): { personId: string; from?: Date }[] =>
      request.cause === 'sharingChanged' ||
      (request.cause === 'trustChanged' && sharers.has(request.personId))
        ? [request]
        : [],
    ),
  );
  const snapshots = [
    ...(await snapshotsOf(tx, due.flat())),
    ...cleared.flat().map((each) => ({ ...each, expertise: 0 })),
  ];
  if (snapshots.length > 0) await applyEvent(tx, { type: 'expertiseSnapshotted', snapshots });
}
