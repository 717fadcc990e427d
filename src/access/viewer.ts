export const ROLES = ['contributor', 'agent', 'issuer', 'verifier', 'moderator', 'admin'] as const;
export type Role = (typeof ROLES)[number];

/** What a token says. */
export interface Bearer {
  id: string;
  name?: string;
  roles: readonly Role[];
  /** How long their token was still good for when it was checked. */
  lifetimeMs?: number;
  /** Set on a token that an invitation gave. It counts in one space, and for as long as one membership lasts. */
  confinedTo?: { spaceId: string; membershipId: string };
}

/** The person behind a request, with the roles that they have in its space. */
export interface Viewer extends Bearer {
  /** Whether the token itself has the role admin, which counts in every space. */
  isOperator?: boolean;
  /** Whether they belong to the space, and do not only read it because it is public. */
  isMember?: boolean;
  /** Set if the role admin, should they have it, does not imply those of OPERATORS_ROLES. */
  isTenant?: boolean;
}

/** These use the service's key and its judge, so outside the default space only the operator grants them. */
export const OPERATORS_ROLES: readonly Role[] = ['issuer', 'agent'];

/** Whoever runs the command line holds the database's password, and so may do everything. */
export const OPERATOR: Viewer = { id: 'operator', roles: ['admin'], isOperator: true, isMember: true };

export function isRole(name: unknown): name is Role {
  return ROLES.includes(name as Role);
}
