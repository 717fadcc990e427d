export const ROLES = ['contributor', 'agent', 'issuer', 'verifier', 'moderator', 'admin'] as const;
export type Role = (typeof ROLES)[number];

/** The person behind a request. */
export interface Viewer {
  id: string;
  name?: string;
  roles: readonly Role[];
  /** How long their token was still good for when it was checked. */
  lifetimeMs?: number;
}

/** Whoever runs the command line holds the database's password, and so may do everything. */
export const OPERATOR: Viewer = { id: 'operator', roles: ['admin'] };

export function isRole(name: unknown): name is Role {
  return ROLES.includes(name as Role);
}
