import type { ReactNode } from 'react';
import { graphql } from '../api/graphql.js';
import { useWrite } from '../api/hooks.js';
import { type Closable, FormDialog } from '../parts/dialog.js';
import { Choice, type Fields, TextField } from '../parts/forms.js';
import { type Session, useSession } from '../session/session.js';
import { forgetToken, isConfinedHere } from '../session/tokens.js';

const UPDATE = graphql(`
  mutation UpdateSpace($name: String, $private: Boolean) {
    updateSpace(name: $name, private: $private) {
      id
    }
  }
`);
const DELETE = graphql(`
  mutation DeleteSpace($id: ID!) {
    deleteSpace(id: $id)
  }
`);

type Props = Closable & { space: NonNullable<Session['space']> };

export function SettingsDialog({ space, onClose }: Props): ReactNode {
  const [write, { accessChanged }] = [useWrite(), useSession()];
  const isDefault = space.id === 'default';
  const save = (field: Fields): Promise<void> =>
    write(UPDATE, { name: field('name'), private: !isDefault && !field('public') }).then(accessChanged);
  return (
    <FormDialog title="Name and privacy" submit="Save" onSubmit={save} onClose={onClose}>
      <TextField name="name" label="Name" defaultValue={space.name} required />
      {isDefault ? (
        <p className="muted">This space cannot be made private. Make a new one for that.</p>
      ) : (
        <Choice
          name="public"
          label="Let anyone read it"
          hint="Pupils’ results stay private."
          defaultChecked={!space.private}
        />
      )}
    </FormDialog>
  );
}

export function DeleteSpaceDialog({ space, onClose }: Props): ReactNode {
  const write = useWrite();
  async function remove(field: Fields): Promise<string | undefined> {
    if (field('id') !== space.id) return `Type “${space.id}” to confirm.`;
    await write(DELETE, { id: space.id });
    if (isConfinedHere()) forgetToken();
    location.assign('/');
    return undefined;
  }
  return (
    <FormDialog
      title={`Delete “${space.name}”?`}
      submit="Delete for good"
      isDangerous
      onSubmit={remove}
      onClose={onClose}
    >
      <p>All its debates, decisions, results and members go. This cannot be undone.</p>
      <TextField name="id" label={`Type “${space.id}” to confirm`} autoComplete="off" />
    </FormDialog>
  );
}
