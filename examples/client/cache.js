import { InMemoryCache } from '@apollo/client';

/** Lets a fragment on `Statement` match a belief or an argument. */
export const possibleTypes = { Statement: ['Argument', 'Belief'] };

/** Types that are identified by another field than `id`. Every query must select that field. */
const KEYS = { ConceptBundle: 'name', SpaceMember: 'personId', TrustReceipt: 'hash' };

/**
 * Types with no identity, which are part of the field that returns them. By default, a query that selects some of
 * their fields drops those that another query has cached. Merging is safe, since the cache keeps a field apart for
 * each set of arguments: `interpretation(basis: STANDING)` never mixes with `interpretation(basis: STRENGTH)`, nor
 * one page of a connection with another.
 */
const PARTS = [
  // Of a statement
  'ArgumentHealth',
  'ArgumentRatings',
  'BeliefVerdict',
  'DebateMap',
  'Interpretation',
  'Obituary',
  'ReasonRankFactors',
  'ScenarioOutcome',
  'ScoreBreakdown',
  'ScoreInterval',
  'SideSummary',
  'ThreeMind',
  'VerdictBreakpoint',
  'VoteTally',
  // Of a person, an event, a receipt or an invitation
  'CiqMetrics',
  'Readiness',
  'ReceiptCheck',
  'Retraction',
  'SpaceInvitationOffer',
  'Trust',
  'TrustCalibration',
  // Pages of a list
  'BeliefConnection',
  'ConceptConnection',
  'DebateChangeConnection',
  'DebateDocumentConnection',
  'DebateQuestionConnection',
  'DeletedStatementConnection',
  'EvidenceConnection',
  'LearnerConnection',
  'OpinionConnection',
  'PageInfo',
  'ReasonConnection',
  'ScoreChangeConnection',
  'SpaceMemberConnection',
  'StatementConnection',
  'TrustConnection',
  'TrustReceiptConnection',
  'VerificationConnection',
];

/** @type {import('@apollo/client').TypePolicies} */
export const typePolicies = Object.fromEntries([
  ...Object.entries(KEYS).map(([type, key]) => [type, { keyFields: [key] }]),
  ...PARTS.map((type) => [type, { merge: true }]),
]);

/** Make one for each space and each signed-in person: ids repeat between spaces, and some fields are the viewer's. */
export const createCache = () => new InMemoryCache({ possibleTypes, typePolicies });
