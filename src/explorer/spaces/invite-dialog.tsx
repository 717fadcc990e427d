import { type ReactNode, useState } from 'react';
import { graphql } from '../api/graphql.js';
import { useWrite } from '../api/hooks.js';
import { type Closable, FormDialog, Sheet } from '../parts/dialog.js';
import { type Fields, TextField } from '../parts/forms.js';
import { nameOf } from '../parts/words.js';
import { attempt, tell } from '../shell/toasts.js';
import { SPACE_ID, spaceAddress } from './here.js';
import { RoleChoices } from './roles.js';

const INVITE = graphql(`
  mutation Invite($roles: [String!]!, $days: Int!, $uses: Int!, $personId: ID) {
    createSpaceInvitation(roles: $roles, days: $days, uses: $uses, personId: $personId) {
      code
    }
  }
`);

interface Props extends Closable {
  /** Whom the link is to sign in. Without one, each who opens it is a new person. */
  person?: { id: string; name: string | null; roles: readonly string[] };
}

function LinkSheet({ link, person, onClose }: Props & { link: string }): ReactNode {
  const copy = (): void =>
    attempt(() => navigator.clipboard.writeText(link).then(() => tell('The link is copied.')));
  return (
    <Sheet title="Pass this link on" onClose={onClose}>
      <div className="stack">
        <TextField
          label="Invitation link"
          hint={`Whoever opens it ${person ? `is signed in as ${nameOf(person)}` : 'can join'}. It is shown only now.`}
          value={link}
          readOnly
          autoFocus
          onFocus={({ target }: { target: { select: () => void } }) => target.select()}
        />
        <div className="row buttons">
          {/* Only a page that came over HTTPS or from this machine has a clipboard. */}
          {isSecureContext && (
            <button className="primary" onClick={copy}>
              Copy
            </button>
          )}
          <button onClick={onClose}>Done</button>
        </div>
      </div>
    </Sheet>
  );
}

export function InviteDialog({ person, onClose }: Props): ReactNode {
  const write = useWrite();
  const [link, setLink] = useState<string>();
  async function invite(field: Fields): Promise<false> {
    const { createSpaceInvitation } = await write(INVITE, {
      roles: field.all('role'),
      days: Number(field('days')),
      uses: Number(field('uses') || 1),
      personId: person?.id,
    });
    setLink(`${location.origin}${spaceAddress(SPACE_ID)}#invitation=${createSpaceInvitation.code ?? ''}`);
    return false;
  }
  if (link) return <LinkSheet {...{ link, person, onClose }} />;
  return (
    <FormDialog
      title={person ? `A sign-in link for ${nameOf(person)}` : 'Invite people'}
      submit="Make a link"
      onSubmit={invite}
      onClose={onClose}
    >
      {person && <p>It works once, and signs them out of any other browser.</p>}
      <RoleChoices roles={person?.roles ?? ['contributor']} />
      <div className="pair">
        {!person && (
          <TextField
            name="uses"
            label="How many people"
            type="number"
            min={1}
            max={10_000}
            defaultValue={1}
            required
          />
        )}
        <TextField
          name="days"
          label="Days until it ends"
          type="number"
          min={1}
          max={365}
          defaultValue={7}
          required
        />
      </div>
    </FormDialog>
  );
}
