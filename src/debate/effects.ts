// What follows from each event. This is pure, and does not compile unless it covers every type of event.

import { required } from '../common/collections.js';
import type { DomainEvent } from '../db/write-transaction.js';
import type { Contribution, Neighbours, ScoreMove, StoredEvent, VoteChange } from './events.js';
import {
  type LogEntry,
  logOfDecision,
  logOfEdit,
  logOfLink,
  logOfQuestion,
  logOfRewording,
  publicContent,
} from './log-entries.js';
import type { StatementRecord } from './model/records.js';
import { endsOf } from './model/topology.js';
import { evidenceRecordOf, type StatementWithLinks, type StoredQuestion } from './nodes.js';

/** Why a person's expertise is to be worked out again, and so for which of their contributions. */
export type SnapshotRequest = { personId: string } & (
  | { cause: 'contributed'; contribution: Contribution }
  | { cause: 'trustChanged'; from: Date }
  | { cause: 'relinked'; statementId: string }
  | { cause: 'sharingChanged' }
);

export interface Effects {
  /** Statements whose node, author or links have changed, so that caches must drop them. */
  invalidate?: Iterable<string>;
  invalidateAll?: boolean;
  /** Invalidated statements as they are now. */
  prime?: StatementWithLinks[];
  /**
   * Statements whose inputs have changed. Each is invalidated, scored from its record, and published, with all above it.
   *
   * A statement's scores depend only on what it carries, on its reasons' scores, and on how many statements each of
   * those reasons supports. So a link that changes names both ends: its target has other reasons, and its source
   * divides its PageRank among other targets. The exception is a link from a held statement, which bears on nothing.
   * Rescoring that target would tell its subscribers that something is happening out of their sight.
   */
  rescore?: string[];
  /** Votes that are applied to the stored totals, so that the cost of a vote does not grow with their number. */
  votes?: VoteChange[];
  /** Statements whose subscribers, and the search index, are to hear of this. */
  publish?: Iterable<string>;
  snapshot?: SnapshotRequest[];
  /** For the histories of beliefs. A transaction's moves of one belief make one entry. */
  scoreMoves?: ScoreMove[];
  log?: LogEntry[];
}

function snapshotsOfAuthors(records: readonly StatementRecord[], now: Date): SnapshotRequest[] {
  return records.flatMap(({ id, kind, authorId: personId, authorExpertise, createdAt = now }) =>
    kind === 'ARGUMENT' && personId !== undefined && authorExpertise === undefined
      ? { personId, cause: 'contributed', contribution: { kind, personId, argumentId: id, at: createdAt } }
      : [],
  );
}

function snapshotsOfVoters(votes: readonly VoteChange[]): SnapshotRequest[] {
  return votes.flatMap(({ personId, argumentId, snapshotAt: at }) =>
    at ? { personId, cause: 'contributed', contribution: { kind: 'VOTE', personId, argumentId, at } } : [],
  );
}

/** Otherwise a person could write or vote under a belief of their choice, and carry their expertise elsewhere. */
function snapshotsOfMoves(actor: { id: string }, movedIds: Iterable<string>): SnapshotRequest[] {
  return Array.from(movedIds, (statementId) => ({ personId: actor.id, cause: 'relinked', statementId }));
}

function ofDeletion(deleted: readonly Neighbours[]): Record<'invalidate' | 'rescore' | 'publish', string[]> {
  const ids = new Set(deleted.map(({ id }) => id));
  const neighbourIds = deleted.flatMap(({ held, reasonIds, targetIds }) =>
    held ? reasonIds : reasonIds.concat(targetIds),
  );
  return {
    invalidate: [...ids, ...deleted.flatMap(({ targetIds }) => targetIds)],
    rescore: neighbourIds.filter((id) => !ids.has(id)),
    publish: [...ids],
  };
}

function ofRestoration({ actor, id, restored, outdated }: StoredEvent<'statementsRestored'>): Effects {
  const { invalidate, rescore, publish: ids } = ofDeletion(restored);
  const restoredIds = new Set(ids);
  const outerReasonIds = restored
    .flatMap(({ reasonIds }) => reasonIds)
    .filter((each) => !restoredIds.has(each));
  return {
    invalidate,
    rescore: [...ids, ...rescore],
    snapshot: [
      ...outdated.map((contribution): SnapshotRequest => ({
        personId: contribution.personId,
        cause: 'contributed',
        contribution,
      })),
      ...snapshotsOfMoves(actor, outerReasonIds),
    ],
    log: [{ kind: 'RESTORED', statementId: id }],
  };
}

function ofLink({ actor, from, toId, before, after }: StoredEvent<'linkChanged'>): Effects {
  return {
    invalidate: [toId],
    rescore: from.held ? [from.id] : [from.id, toId],
    snapshot: snapshotsOfMoves(actor, before?.stance === after?.stance ? [] : [from.id]),
    log: [logOfLink(from.id, toId, { before, after })],
  };
}

function optionIdsOf(question: StoredQuestion | undefined): string[] {
  return question?.options.map(({ id }) => id) ?? [];
}

/** New statements were scored among themselves before they were stored. Only where they meet older ones is that redone. */
function ofImport(event: StoredEvent<'documentImported'>): Effects {
  const { documentId, created, rewritten, addedLinks, removedLinks } = event.changes;
  const createdIds = new Set(created.map(({ id }) => id));
  const outerLinks = addedLinks.filter(
    ({ fromId, toId }) => !createdIds.has(fromId) || !createdIds.has(toId),
  );
  const movedIds = new Set(
    [...removedLinks, ...addedLinks].map(({ fromId }) => fromId).filter((id) => !createdIds.has(id)),
  );
  const { invalidate, rescore, publish } = ofDeletion(event.deleted);
  return {
    invalidate: [...invalidate, ...createdIds],
    rescore: [
      ...rescore,
      ...rewritten.map(({ record }) => record.id),
      ...event.formerPremiseIds,
      ...endsOf([...removedLinks, ...outerLinks]),
    ],
    publish: [...publish, ...createdIds],
    snapshot: [
      ...snapshotsOfAuthors(created, event.at),
      ...snapshotsOfVoters(event.votes),
      ...snapshotsOfMoves(event.actor, movedIds),
    ],
    scoreMoves: event.newBeliefs,
    log: [
      ...event.rewordings.flatMap(logOfRewording),
      { kind: 'IMPORTED', placeIds: event.rootIds, after: { documentId, ...event.counts } },
    ],
  };
}

export function effectsOf(event: DomainEvent): Effects {
  switch (event.type) {
    case 'statementCreated': {
      const { record, link, input, at } = event;
      return {
        // Its target is above it, and so is rescored, unless it is held.
        invalidate: link && [link.toId],
        rescore: [record.id],
        snapshot: snapshotsOfAuthors([record], at),
        log: [{ kind: 'CREATED', statementId: record.id, after: input }],
      };
    }
    case 'statementEdited':
      return { rescore: [event.before.id], log: logOfEdit(event) };
    case 'statementsDeleted':
      return {
        ...ofDeletion(event.deleted),
        snapshot: snapshotsOfMoves(event.actor, event.survivorIds),
        log: event.deleted.map(({ id, held, newParentIds }) => {
          const before = publicContent(required(event.nodes, id));
          return { kind: 'DELETED', statementId: id, placeIds: newParentIds, sealed: held, before };
        }),
      };
    case 'statementsRestored':
      return ofRestoration(event);
    case 'statementsMerged': {
      const { duplicate, survivorId } = event;
      const deletion = ofDeletion(event.deleted);
      const entry = { statementId: duplicate.id, placeIds: [survivorId], sealed: duplicate.held };
      return {
        ...deletion,
        rescore: [survivorId, ...event.targetIds, ...deletion.rescore],
        log: [{ kind: 'MERGED', ...entry, before: publicContent(duplicate), after: { intoId: survivorId } }],
      };
    }
    case 'holdChanged': {
      const {
        before: { id, held: wasHeld = false, holdReason },
        held,
        reason,
        alongIds,
      } = event;
      const ids = [id, ...alongIds];
      const change = { before: { held: wasHeld, reason: holdReason }, after: { held, reason } };
      return {
        invalidate: ids,
        publish: ids,
        rescore: held === wasHeld && alongIds.length === 0 ? [] : [...ids, ...event.targetIds],
        log: [{ kind: held ? 'HELD' : 'RELEASED', statementId: id, ...change }],
      };
    }
    case 'linkChanged':
      return ofLink(event);
    case 'evidenceAdded': {
      const statementId = event.evidence.argumentId;
      return { rescore: [statementId], log: [{ kind: 'EVIDENCE_ADDED', statementId, after: event.input }] };
    }
    case 'evidenceRemoved': {
      const [statementId, { authorId, ...before }] = [
        event.before.argumentId,
        evidenceRecordOf(event.before),
      ];
      return { rescore: [statementId], log: [{ kind: 'EVIDENCE_REMOVED', statementId, before }] };
    }
    case 'opinionGiven':
      return { rescore: [event.argumentId] };
    case 'votesCast':
      return {
        votes: event.changes,
        // An expert's vote has all votes counted anew: here for the old one, and by its snapshot for the new one.
        rescore: event.changes.filter(({ wasExpertise }) => wasExpertise).map(({ argumentId }) => argumentId),
        snapshot: snapshotsOfVoters(event.changes),
      };
    case 'personErased':
      return { rescore: event.weighedIds };
    case 'opinionsDiscarded': {
      const count = event.statementIds.length;
      return {
        rescore: event.statementIds,
        log: count > 0 ? [{ kind: 'OPINIONS_DISCARDED', after: { count } }] : [],
      };
    }
    case 'questionsSaved':
      return {
        publish: event.changes.flatMap(({ before, addedIds }) => [...optionIdsOf(before), ...addedIds]),
        log: event.changes.flatMap(logOfQuestion),
      };
    case 'questionsDeleted':
      return {
        publish: event.questions.flatMap(optionIdsOf),
        log: event.questions.map(({ id, text }) => ({
          kind: 'QUESTION_DELETED',
          questionId: id,
          before: { text },
        })),
      };
    case 'decisionsRecorded':
      return { publish: event.optionIds, log: event.decisions.map(logOfDecision) };
    case 'documentImported':
      return ofImport(event);
    case 'rescoringRequested':
      return { rescore: event.ids };
    case 'editedByHand':
      return { invalidateAll: true };
    case 'expertiseSnapshotted':
      return { rescore: event.movedIds };
    case 'scoresComputed': {
      const ids = event.statements.map(({ id }) => id);
      return { invalidate: ids, prime: event.entries, publish: [...ids, ...(event.concernedIds ?? [])] };
    }
    case 'conceptsDeleted':
      return { publish: event.statementIds };
    case 'trustChanged':
      return { snapshot: event.changes.map((change) => ({ ...change, cause: 'trustChanged' })) };
    case 'sharingChanged':
      return { snapshot: [{ personId: event.personId, cause: 'sharingChanged' }] };
  }
}
