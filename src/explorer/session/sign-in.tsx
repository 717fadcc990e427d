import { type ReactNode, useState } from 'react';
import { FormDialog } from '../parts/dialog.js';
import { TextField } from '../parts/forms.js';
import { SPACE_ID } from '../spaces/here.js';
import { forgetDrafts } from './drafts.js';
import { readPasted } from './pasted.js';
import { useMay, useSession } from './session.js';
import { endSignOn, hasSignOn, startSignOn } from './sign-on.js';
import { claimsOf, currentToken, forgetToken, keepToken, ordinaryToken } from './tokens.js';

export function PasteDialog({ onClose }: { onClose: () => void }): ReactNode {
  function signIn(pasted: string): string | undefined {
    const { token, invitation } = readPasted(pasted);
    if (invitation) location.assign(invitation);
    else if (token) {
      keepToken(token);
      const { spaceId = SPACE_ID } = claimsOf(token).confinedTo ?? {};
      if (spaceId !== SPACE_ID) location.assign(`/spaces/${encodeURIComponent(spaceId)}/`);
    } else return 'That is not a token, a sign-in link or an invitation. Check that you copied all of it.';
    return undefined;
  }
  return (
    <FormDialog
      title="Sign in"
      submit="Sign in"
      onClose={onClose}
      onSubmit={(field) => signIn(field('pasted'))}
    >
      <TextField
        name="pasted"
        label="Token or link"
        hint="Paste your invitation, your sign-in link or a token. If you have none, ask whoever runs this space."
        rows={3}
        required
      />
    </FormDialog>
  );
}

export function SignInButton({ className = 'primary' }: { className?: string }): ReactNode {
  const [isOpen, setOpen] = useState(false);
  return (
    <>
      <button
        type="button"
        className={className}
        onClick={() => (hasSignOn() ? void startSignOn() : setOpen(true))}
      >
        Sign in
      </button>
      {isOpen && <PasteDialog onClose={() => setOpen(false)} />}
    </>
  );
}

/** Tells someone who can only read what more there is, and how to get it. */
export function ReaderHint(): ReactNode {
  const [{ viewer }, may] = [useSession(), useMay()];
  if (may.import) return null;
  return (
    <p className="hint">
      {viewer
        ? 'You can read the debates here, and see any results of your own under “Learning”. To vote and add reasons, ask an admin to make you a contributor.'
        : 'You are reading as a guest. Signing in lets you vote, add reasons and evidence, and start debates of your own.'}
    </p>
  );
}

/** Both tokens go, or a pupil who signs out at the teacher's computer would be the teacher. */
export async function signOut(): Promise<void> {
  forgetDrafts();
  for (const token of [currentToken(), ordinaryToken()]) if (token) forgetToken(token);
  await endSignOn();
}

/** Someone who came by an invitation has never seen their token, and cannot sign in again by themselves. */
export function SignOutDialog({ onClose }: { onClose: () => void }): ReactNode {
  return (
    <FormDialog
      title="Sign out?"
      submit="Sign out"
      isDangerous
      onClose={onClose}
      onSubmit={() => void signOut()}
    >
      <p>
        Only this browser keeps you signed in. To come back as yourself, you will need a new link from the
        space’s admin.
      </p>
    </FormDialog>
  );
}
