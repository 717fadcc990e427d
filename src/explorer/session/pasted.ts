/** What someone has pasted: a token, bare or as a header, or a link that signs in or invites. */
export function readPasted(pasted: string): { token?: string; invitation?: string } {
  // A terminal or a mail program may have broken it over lines.
  const text = pasted.replace(/\s*\n\s*/g, '');
  const invitation = /(\/spaces\/[a-z0-9-]+)?\/?#invitation=[\w-]+/.exec(text)?.[0];
  if (invitation) return { invitation: invitation.replace(/\/?#/, '/#') };
  return { token: /eyJ[\w-]+\.[\w-]+\.[\w-]+/.exec(text)?.[0] };
}
