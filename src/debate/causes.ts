// Which change lies behind a move in a belief's history.

import type { DomainEvent } from '../db/write-transaction.js';
import type { Effects } from './effects.js';
import type { Cause, VoteChange } from './events.js';

/** A cause, with the statements whose inputs it has changed. */
export interface PlacedCause extends Cause {
  ids: readonly string[];
}

// A hold reads like a delete, and a release like a restore, so that the history does not show what moderators hide.
const REMOVED = 'A statement beneath it was removed';
const RETURNED = 'A statement came back';

function causeOfVote({ argumentId, direction }: VoteChange): PlacedCause {
  const what = direction
    ? `An argument was voted ${direction.toLowerCase()}`
    : 'A vote on an argument was withdrawn';
  return { what, statementId: argumentId, ids: [argumentId] };
}

function causeOf(event: DomainEvent): Cause {
  switch (event.type) {
    case 'statementCreated': {
      const what =
        event.link?.stance === 'OPPOSES' ? 'An objection was added' : 'A supporting reason was added';
      return { what, statementId: event.record.id };
    }
    case 'statementEdited':
      return { what: 'A statement was edited', statementId: event.before.id };
    case 'statementsDeleted':
      return { what: REMOVED };
    case 'statementsRestored':
      return { what: RETURNED, statementId: event.id };
    case 'holdChanged':
      return event.held ? { what: REMOVED } : { what: RETURNED, statementId: event.before.id };
    case 'statementsMerged':
      return { what: 'Two statements were merged', statementId: event.survivorId };
    case 'linkChanged': {
      const { before, after, from } = event;
      const isConfirmed = before?.unconfirmed && after && !after.unconfirmed;
      const change = !after ? 'removed' : !before ? 'added' : isConfirmed ? 'confirmed' : 'changed';
      return { what: `A link was ${change}`, statementId: from.id };
    }
    case 'evidenceAdded':
      return { what: 'A source was added to an argument', statementId: event.evidence.argumentId };
    case 'evidenceRemoved':
      return { what: 'A source was removed from an argument', statementId: event.before.argumentId };
    case 'opinionGiven': {
      const what = event.reviews ? "An argument's source was reviewed" : 'An argument was rated';
      return { what, statementId: event.argumentId };
    }
    case 'personErased':
    case 'opinionsDiscarded':
      return { what: "A person's votes, ratings and reviews were removed" };
    case 'documentImported':
      return { what: 'A file was imported' };
    default:
      return {};
  }
}

export function causesOf(event: DomainEvent, { rescore: ids = [] }: Effects): PlacedCause[] {
  if (event.type === 'votesCast')
    return event.changes.filter(({ direction, was }) => direction !== was).map(causeOfVote);
  return ids.length > 0 ? [{ ...causeOf(event), ids }] : [];
}

const SEVERAL: Cause = {};

/** The cause at or beneath each statement. Where there are several, it is one that is not spoken of. */
export function causesBeneath(
  causes: readonly PlacedCause[],
  above: (id: string) => string[],
): Map<string, Cause> {
  // The snapshot of expertise that follows a vote or an argument is part of that change.
  const namedIds = new Set(causes.map(({ statementId }) => statementId));
  const found = new Map<string, Cause>();
  const queue = causes.flatMap((cause) =>
    cause.ids
      .filter((id) => cause.what !== undefined || !namedIds.has(id))
      .map((id): [string, Cause] => [id, cause]),
  );
  // A statement's entry changes twice at most, so this takes two passes over the links, however many causes there are.
  for (const [id, cause] of queue) {
    const known = found.get(id);
    if (known === cause || known === SEVERAL) continue;
    found.set(id, known ? SEVERAL : cause);
    for (const targetId of above(id)) queue.push([targetId, known ? SEVERAL : cause]);
  }
  return found;
}
