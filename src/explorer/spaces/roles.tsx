import type { ReactNode } from 'react';
import { Choice, Choices } from '../parts/forms.js';

const ROLES: Record<string, { label: string; hint: string } | undefined> = {
  contributor: { label: 'Contributor', hint: 'Starts debates, adds reasons and votes.' },
  moderator: { label: 'Moderator', hint: 'Also edits, holds and merges what others wrote.' },
  verifier: { label: 'Teacher', hint: 'Sees and records everyone’s results.' },
  admin: { label: 'Admin', hint: 'Does all of that, and manages the space.' },
  agent: { label: 'Agent', hint: 'An AI, whose arguments come with receipts.' },
  issuer: { label: 'Issuer', hint: 'Issues receipts.' },
};

/** Only the operator grants the others, so they are shown only to be kept or taken away. */
const USUAL_ROLES = ['contributor', 'moderator', 'verifier', 'admin'];

export function rolesInWords(roles: readonly string[]): string {
  return roles.map((role) => ROLES[role]?.label ?? role).join(', ') || 'Reader';
}

/** The form's field `role` has each one that is ticked. */
export function RoleChoices({ roles }: { roles: readonly string[] }): ReactNode {
  return (
    <Choices legend="Roles (with none, they can only read)">
      {[...new Set([...USUAL_ROLES, ...roles])].map((role) => (
        <Choice
          key={role}
          name="role"
          value={role}
          defaultChecked={roles.includes(role)}
          label={role}
          {...ROLES[role]}
        />
      ))}
    </Choices>
  );
}
