// All that can happen to a debate. A command makes an event, the writer stores it, and `effectsOf` says what follows.

import type { Progress } from '../common/steps.js';
import type { Content } from './model/fields.js';
import type { StatementChanges } from './model/inputs.js';
import type { QuestionRecord } from './model/questions.js';
import type {
  EvidenceRecord,
  Link,
  LinkRecord,
  PersonRecord,
  RatingRecord,
  ReviewRecord,
  StatementKind,
  StatementRecord,
  VoteDirection,
} from './model/records.js';
import type {
  Origin,
  StatementOrigin,
  StatementWithLinks,
  StoredDecision,
  StoredEvidence,
  StoredQuestion,
  StoredReport,
  StoredStatement,
  Update,
} from './nodes.js';
import type { BeliefScores } from './scoring/interpretation.js';
import type { EvidenceFigures } from './scoring/intrinsic-figures.js';

export interface PlacedEvidence {
  argumentId: string;
  record: EvidenceRecord & { id: string };
  origin: Origin;
  /** An argument's evidence is listed in this order. Left out, it goes last. */
  position?: number;
  /** Given where they are known already. */
  figures?: EvidenceFigures;
}

/** An opinion on the argument or evidence with that id. Without its `Substance`, it is withdrawn. */
export type Opinion<Given, Substance extends keyof Given> = { subjectId: string } & Omit<Given, Substance> &
  Partial<Pick<Given, Substance>>;

export type Rating = Opinion<RatingRecord, 'value'>;

/** A vote that a person has cast or an argument that they have written. Their expertise may weigh in it. */
export interface Contribution {
  kind: 'VOTE' | 'ARGUMENT';
  personId: string;
  argumentId: string;
  at: Date;
}

/** A change that may move scores. */
export interface Cause {
  /** What happened, as a sentence without its full stop. It names no person. Left out, the change is not spoken of. */
  what?: string;
  /** The statement that it happened to. */
  statementId?: string;
}

/** A belief's scores before and after. A new belief has none from before. */
export interface ScoreMove {
  beliefId: string;
  before?: Partial<BeliefScores>;
  after: BeliefScores;
  /** Set if just one change lies behind it. */
  cause?: Cause;
}

/** What is to change so that the graph says what a file does. */
export interface DocumentChanges {
  documentId: string;
  people: PersonRecord[];
  created: StatementRecord[];
  /** Only the `edited` fields are written, so a moderator's edit of any other stays. */
  rewritten: {
    record: StatementRecord;
    edited: Partial<Content> & Pick<StatementRecord, 'conceptIds'>;
    wasKind: StatementKind;
  }[];
  removedIds: string[];
  addedLinks: LinkRecord[];
  removedLinks: LinkRecord[];
  originOf: (record: StatementRecord) => StatementOrigin;
  progress?: Progress;
}

/** What an import changes of a statement that others have answered, which the log must keep. */
export interface Rewording {
  statementId: string;
  before: string;
  after: string;
  relinks: { before: Link; after: Link }[];
}

export interface QuestionChange {
  before?: StoredQuestion;
  record: QuestionRecord;
  /** Given when it is created or imported. Only then is its author stored. */
  origin?: Origin;
  addedIds: string[];
  removedIds: string[];
}

/** Each type of event, with what its command knows. An `actor` is made to exist, and is named in the log. */
interface Events {
  statementCreated: {
    actor: PersonRecord;
    record: StatementRecord;
    /** As it was given, for the log and for knowing a retry. */
    input: object;
    link?: LinkRecord;
    evidence?: PlacedEvidence[];
    receiptHash?: string;
  };
  statementEdited: {
    actor: PersonRecord;
    before: StoredStatement & Pick<StatementRecord, 'conceptIds'>;
    /** As they were given. `content` and `ratings` are what becomes of them. */
    changes: StatementChanges;
    content: Partial<Content>;
    ratings: Rating[];
  };
  /** `ids` has `id` and all that goes with it. `survivorIds` are the arguments beneath it that bear on something else too. */
  statementsDeleted: { actor: PersonRecord; id: string; ids: string[]; survivorIds: string[] };
  statementsRestored: { actor: PersonRecord; id: string; sequence: number };
  statementsMerged: { actor: PersonRecord; duplicate: StoredStatement; survivorId: string };
  /** `alongIds` are the arguments beneath it that are held or released with it. */
  holdChanged: {
    actor: PersonRecord;
    before: StoredStatement;
    held: boolean;
    reason?: string;
    alongIds: string[];
  };
  linkChanged: {
    actor: PersonRecord;
    from: StoredStatement;
    toId: string;
    before?: Link;
    after?: LinkRecord;
  };
  evidenceAdded: { actor: PersonRecord; evidence: PlacedEvidence; input: object };
  evidenceRemoved: { actor: PersonRecord; before: StoredEvidence };
  opinionGiven: {
    actor: PersonRecord;
    argumentId: string;
    ratings: Rating[];
    reviews?: Opinion<ReviewRecord, 'review'>[];
  };
  /** Votes are the commonest write, so all that wait are one event and one query. */
  votesCast: { votes: { actor: PersonRecord; argumentId: string; direction?: VoteDirection }[] };
  personErased: { personId: string };
  opinionsDiscarded: { actor: PersonRecord; personId: string };
  questionsSaved: { actor: PersonRecord; changes: QuestionChange[] };
  questionsDeleted: { actor: PersonRecord; questions: StoredQuestion[] };
  decisionsRecorded: {
    actor: PersonRecord;
    decisions: (StoredDecision & { report: StoredReport })[];
    /** Those of their questions, whose subscribers are to hear of it. */
    optionIds: string[];
  };
  documentImported: {
    actor: PersonRecord;
    changes: DocumentChanges;
    rootIds: string[];
    counts: object;
    rewordings: Rewording[];
  };
  /** Their stored scores are not to be trusted: time has passed, or a moderator has asked. */
  rescoringRequested: { ids: string[] };
  /** Anything may have been changed in Neo4j itself. */
  editedByHand: object;
  expertiseSnapshotted: { snapshots: (Contribution & { expertise: number })[] };
  scoresComputed: {
    statements: Update[];
    evidence?: Update[];
    history?: { moves: ScoreMove[]; at: Date; cause?: string };
    /** Those whose subscribers are to hear of it, even if their scores stay. */
    concernedIds?: Iterable<string>;
    /** The updated statements as they then are. */
    entries?: StatementWithLinks[];
  };
}

/** A vote that has been cast, changed or withdrawn. */
export interface VoteChange {
  personId: string;
  argumentId: string;
  direction?: VoteDirection;
  was?: VoteDirection;
  wasExpertise?: number;
  /** When it was cast, if its voter's expertise is yet to be worked out. */
  snapshotAt?: Date;
}

export interface Neighbours {
  id: string;
  held?: boolean;
  reasonIds: string[];
  targetIds: string[];
}

export interface DeletedStatement extends Neighbours {
  /** The nearest statements above it that stay. Its entries in the log are listed within those. */
  newParentIds: string[];
}

/** What only storing an event finds out about the state before it. */
export interface Findings {
  statementCreated: { at: Date };
  statementsDeleted: { deleted: DeletedStatement[]; nodes: ReadonlyMap<string, StoredStatement> };
  /** `outdated` are the contributions whose snapshots of expertise no longer hold. */
  statementsRestored: { restored: Neighbours[]; outdated: Contribution[] };
  statementsMerged: { deleted: DeletedStatement[]; targetIds: string[] };
  holdChanged: { targetIds: string[] };
  votesCast: { changes: VoteChange[] };
  /** The statements in whose scores they had a part. Undefined if there was no such person. */
  personErased: { weighedIds?: string[] };
  /** The statement of each opinion. */
  opinionsDiscarded: { statementIds: string[] };
  documentImported: {
    at: Date;
    deleted: DeletedStatement[];
    formerPremiseIds: string[];
    votes: VoteChange[];
    newBeliefs: ScoreMove[];
  };
  expertiseSnapshotted: { movedIds: string[] };
}

export type DebateEvent<Type extends keyof Events = keyof Events> = {
  [Each in Type]: { type: Each } & Events[Each];
}[Type];

export type StoredEvent<Type extends keyof Events = keyof Events> = {
  [Each in Type]: DebateEvent<Each> & (Each extends keyof Findings ? Findings[Each] : unknown);
}[Type];

declare module '../db/write-transaction.js' {
  interface DomainEvents {
    debate: StoredEvent;
  }
}
