import { PublicError } from '../common/errors.js';
import { OPERATORS_ROLES, type Role, ROLES, type Viewer } from './viewer.js';

const CONTRIBUTORS = ['contributor', 'moderator'] as const;
const ARGUERS = [...CONTRIBUTORS, 'agent'] as const;
const MODERATORS = ['moderator'] as const;
const VERIFIERS = ['verifier'] as const;
const ISSUERS = ['issuer'] as const;
const ADMINS_ONLY = [] as const;
const ANY_TOKEN = 'any token';
/** Whoever the server lets in. Holds and privacy still decide what they see. */
const ANYONE = 'anyone';

/** Who may do what. An admin may do all of it, except that a space's own admin is no issuer. */
export const PERMISSIONS = {
  statement: ANYONE,
  statements: ANYONE,
  belief: ANYONE,
  beliefs: ANYONE,
  argument: ANYONE,
  debateChanges: ANYONE,
  debateDocuments: ANYONE,
  debateQuestion: ANYONE,
  debateQuestions: ANYONE,
  searchStatements: ANYONE,
  similarStatements: ANYONE,
  concept: ANYONE,
  concepts: ANYONE,
  conceptBundle: ANYONE,
  person: ANYONE,
  people: ANYONE,
  currentPerson: ANYONE,
  currentRoles: ANYONE,
  threeMind: ANYONE,
  trustReceipt: ANYONE,
  receiptKeys: ANYONE,
  verifyReceipts: ANYONE,
  _entities: ANYONE,
  _service: ANYONE,
  beliefChanged: ANYONE,
  currentSpace: ANYONE,
  acceptInvitation: ANYONE,
  spaceInvitationOffer: ANYONE,

  createBelief: CONTRIBUTORS,
  createArgument: ARGUERS,
  updateStatement: CONTRIBUTORS,
  deleteStatement: ARGUERS,
  restoreStatement: CONTRIBUTORS,
  deletedStatements: CONTRIBUTORS,
  linkStatements: CONTRIBUTORS,
  unlinkStatements: CONTRIBUTORS,
  addEvidence: ARGUERS,
  removeEvidence: CONTRIBUTORS,
  reviewEvidence: CONTRIBUTORS,
  voteOnArgument: CONTRIBUTORS,
  rateArgument: CONTRIBUTORS,
  createDebateQuestion: CONTRIBUTORS,
  updateDebateQuestion: CONTRIBUTORS,
  deleteDebateQuestion: CONTRIBUTORS,
  recordDecision: CONTRIBUTORS,
  importDocument: [...CONTRIBUTORS, ...VERIFIERS],
  recalculateBelief: MODERATORS,
  holdStatement: MODERATORS,
  mergeStatements: MODERATORS,
  erasePerson: ADMINS_ONLY,
  discardOpinions: ADMINS_ONLY,

  createConcept: VERIFIERS,
  updateConcept: VERIFIERS,
  deleteConcept: VERIFIERS,
  linkConcepts: VERIFIERS,
  unlinkConcepts: VERIFIERS,
  saveConceptBundle: VERIFIERS,
  recordVerifications: VERIFIERS,
  retractVerification: VERIFIERS,
  learners: VERIFIERS,
  assessedConcepts: VERIFIERS,
  assessSelf: ANY_TOKEN,
  shareExpertise: ANY_TOKEN,

  issueReceipt: ISSUERS,
  trustReceipts: ISSUERS,

  // These two go by the token, and not by the request's space.
  mySpaces: ANY_TOKEN,
  createSpace: ROLES,
  updateSpace: ADMINS_ONLY,
  deleteSpace: ADMINS_ONLY,
  setSpaceMember: ADMINS_ONLY,
  removeSpaceMember: ADMINS_ONLY,
  createSpaceInvitation: ADMINS_ONLY,
  revokeSpaceInvitation: ADMINS_ONLY,
  invitations: ADMINS_ONLY,

  // What widens an operation above.
  moderate: MODERATORS,
  backOthers: CONTRIBUTORS,
  judge: ['agent', 'issuer'],
  importDebate: CONTRIBUTORS,
  importAsGiven: MODERATORS,
  importLearning: VERIFIERS,
  importLarge: [...MODERATORS, ...VERIFIERS],
  backdate: ADMINS_ONLY,
  exportAll: ADMINS_ONLY,
  readOpinions: ADMINS_ONLY,
  readTrust: VERIFIERS,
} as const satisfies Record<string, readonly Role[] | typeof ANY_TOKEN | typeof ANYONE>;

export type Permission = keyof typeof PERMISSIONS;

function rolesWith(permission: Permission, viewer: Viewer | undefined): readonly Role[] {
  const roles: readonly Role[] | string = PERMISSIONS[permission];
  if (typeof roles === 'string') return [];
  const isOperators = roles.length > 0 && roles.every((role) => OPERATORS_ROLES.includes(role));
  return (isOperators && viewer?.isTenant) || roles.includes('admin') ? roles : [...roles, 'admin'];
}

export function may(viewer: Viewer | undefined, permission: Permission): boolean {
  if (PERMISSIONS[permission] === ANYONE) return true;
  if (PERMISSIONS[permission] === ANY_TOKEN) return viewer !== undefined;
  return rolesWith(permission, viewer).some((role) => viewer?.roles.includes(role));
}

export function forbidden(message: string): PublicError {
  return new PublicError('FORBIDDEN', message);
}

/** Returns the viewer if they have the permission, and otherwise says what they lack. */
export function authorize(
  viewer: Viewer | undefined,
  permission: Permission,
  action: string = permission,
): Viewer {
  if (!viewer) {
    throw new PublicError(
      'UNAUTHENTICATED',
      `${action} needs a token: send "Authorization: Bearer <token>".`,
    );
  }
  if (!may(viewer, permission))
    throw forbidden(`${action} needs the role ${rolesWith(permission, viewer).join(' or ')}.`);
  return viewer;
}

/** For what any token may do. Outside the default space, someone who only reads it because it is public stores nothing. */
export function assertTakesPart({ isTenant, isMember }: Viewer, action: Permission): void {
  if (isTenant && !isMember) throw forbidden(`${action} is for the members of this space.`);
}
