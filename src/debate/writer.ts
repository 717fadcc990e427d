// The one way to change a debate.

import { digest } from '../common/digest.js';
import type { WriteTransaction } from '../db/write-transaction.js';
import { saveActors } from '../people/store/people.js';
import { attachReceipt, detachReceipt } from '../receipts/store/receipts.js';
import type { DebateEvent, StoredEvent, VoteChange } from './events.js';
import { HELD_ALONG } from './model/records.js';
import { contentProperties, type Update, wordingProperties } from './nodes.js';
import { restore, setAside } from './store/deletions.js';
import { storeDocument } from './store/documents.js';
import { saveSnapshots } from './store/expertise.js';
import { linksFrom, statementsById } from './store/graph.js';
import { appendScoreHistory } from './store/history.js';
import { discardOpinions, erase, merge } from './store/moderation.js';
import * as opinions from './store/opinions.js';
import * as questions from './store/questions.js';
import * as statements from './store/statements.js';

async function editStatement(tx: WriteTransaction, event: DebateEvent<'statementEdited'>): Promise<void> {
  const { actor, before, changes, content, ratings } = event;
  const { id } = before;
  const moderated = before.authorId === actor.id ? before.moderated : true;
  await statements.setProperties(tx, [
    { id, ...contentProperties(content), ...wordingProperties({ ...before, ...content }), moderated },
  ]);
  // A receipt vouches for one text.
  if ((content.text ?? before.text) !== before.text) await detachReceipt(tx, id);
  if ('conceptIds' in changes) await statements.replaceTopics(tx, [{ id, conceptIds: changes.conceptIds }]);
  await opinions.saveRatings(tx, ratings);
}

async function castVotes(tx: WriteTransaction, { votes }: DebateEvent<'votesCast'>): Promise<VoteChange[]> {
  const lastOfEach = new Map(
    votes.map(({ actor, argumentId, direction }) => [
      JSON.stringify([actor.id, argumentId]),
      { subjectId: argumentId, personId: actor.id, direction },
    ]),
  );
  // A transaction's queries run in the order in which they are sent.
  const [, changes] = await Promise.all([
    saveActors(tx, ...votes.map(({ actor }) => actor)),
    opinions.saveVotes(tx, [...lastOfEach.values()]),
  ]);
  return changes;
}

/** Runs the event's queries, and adds to it what they found. */
async function store(tx: WriteTransaction, event: DebateEvent): Promise<StoredEvent> {
  switch (event.type) {
    case 'statementCreated': {
      const { record, input, link, evidence = [], receiptHash } = event;
      await statements.createStatements(tx, [{ record, origin: { inputDigest: digest(input) } }]);
      if (link) await statements.createLinks(tx, [link]);
      if (receiptHash !== undefined) await attachReceipt(tx, record.id, receiptHash);
      await opinions.saveCarried(tx, [record], evidence);
      return { ...event, at: tx.now };
    }
    case 'statementEdited':
      await editStatement(tx, event);
      return event;
    case 'statementsDeleted':
      return {
        ...event,
        nodes: await statementsById(tx, event.ids),
        deleted: await setAside(tx, event),
      };
    case 'statementsRestored':
      return { ...event, ...(await restore(tx, event.sequence)) };
    case 'statementsMerged':
      return { ...event, ...(await merge(tx, event.duplicate.id, event.survivorId)) };
    case 'holdChanged': {
      const { before, held, reason = before.holdReason, alongIds } = event;
      const holdOf = (id: string, why?: string): Update => ({
        id,
        ...contentProperties({ held, holdReason: held ? why : undefined }),
      });
      await statements.setProperties(tx, [
        holdOf(before.id, reason),
        ...alongIds.map((id) => holdOf(id, HELD_ALONG)),
      ]);
      const links = await linksFrom(tx, [before.id, ...alongIds]);
      return { ...event, targetIds: links.map(({ toId }) => toId) };
    }
    case 'linkChanged':
      if (event.before) await statements.deleteLinks(tx, [event.before]);
      if (event.after) await statements.createLinks(tx, [event.after]);
      return event;
    case 'evidenceAdded':
      await opinions.saveCarried(tx, [], [event.evidence]);
      return event;
    case 'evidenceRemoved':
      await opinions.deleteEvidence(tx, [event.before.id]);
      return event;
    case 'opinionGiven':
      await opinions.saveReviews(tx, event.reviews ?? []);
      await opinions.saveRatings(tx, event.ratings);
      return event;
    case 'votesCast':
      return { ...event, changes: await castVotes(tx, event) };
    case 'personErased':
      return { ...event, weighedIds: await erase(tx, event.personId) };
    case 'opinionsDiscarded':
      return { ...event, statementIds: await discardOpinions(tx, event.personId) };
    case 'questionsSaved':
      await questions.saveQuestions(tx, event.changes);
      return event;
    case 'questionsDeleted':
      await questions.deleteQuestions(tx, event.questions);
      return event;
    case 'decisionsRecorded':
      await questions.createDecisions(tx, event.decisions);
      return event;
    case 'documentImported':
      return { ...event, ...(await storeDocument(tx, event.changes)) };
    case 'expertiseSnapshotted':
      return { ...event, movedIds: await saveSnapshots(tx, event.snapshots) };
    case 'scoresComputed':
      await Promise.all([
        statements.setProperties(tx, event.statements),
        opinions.saveEvidenceFigures(tx, event.evidence ?? []),
        event.history && appendScoreHistory(tx, event.history),
      ]);
      return event;
    case 'rescoringRequested':
    case 'editedByHand':
      return event;
  }
}

/**
 * Stores an event, and emits it. Caches, scores, subscribers, snapshots of expertise and the log then follow by
 * `effectsOf`, so a command need say nothing more. It must check all that it can first: a refusal after an event
 * has been stored rolls back every write in its batch, and those are then replayed one by one.
 */
export async function applyEvent<Event extends DebateEvent>(
  tx: WriteTransaction,
  event: Event,
): Promise<StoredEvent<Event['type']>> {
  if ('actor' in event) await saveActors(tx, event.actor);
  const stored = await store(tx, event);
  await tx.emit(stored);
  return stored as StoredEvent<Event['type']>;
}
