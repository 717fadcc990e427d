// The code moves from the address to the history entry, so that it outlasts a reload.

import { takeFromFragment } from '../session/fragment.js';

export function takeInvitationCode(): string | undefined {
  const linked = takeFromFragment('invitation');
  if (linked) history.replaceState({ invitationCode: linked }, '');
  return (history.state as { invitationCode?: string } | null)?.invitationCode;
}

export function forgetInvitationCode(): void {
  history.replaceState(null, '');
}
