import { ChevronDown } from 'lucide-react';
import { type ReactNode, useEffect, useState } from 'react';
import { CombinedError, useQuery } from 'urql';
import { ACROSS_SPACES } from '../api/client.js';
import { codeOf } from '../api/errors.js';
import { graphql } from '../api/graphql.js';
import { useWrite } from '../api/hooks.js';
import { type Closable, FormDialog } from '../parts/dialog.js';
import { Choice, type Fields, TextField } from '../parts/forms.js';
import { ActionMenu } from '../parts/menu.js';
import { useSession } from '../session/session.js';
import { browserStore } from '../session/storage.js';
import { confinedSpaceIds, isConfinedHere, ordinaryToken } from '../session/tokens.js';
import { SPACE_ID, spaceAddress } from './here.js';

const SPACES = graphql(`
  query Spaces {
    currentRoles
    currentSpace {
      id
      name
    }
    mySpaces {
      id
      name
    }
  }
`);

const CREATE = graphql(`
  mutation CreateSpace($id: ID!, $name: String!, $private: Boolean!) {
    createSpace(id: $id, name: $name, private: $private) {
      id
    }
  }
`);

/** A confined token cannot ask for the names of its holder's other spaces, so each is noted on a visit. */
const nameKey = (spaceId: string): string => `reasongraph-space:${spaceId}`;

function idFor(name: string): string {
  const words = name
    .normalize('NFKD')
    .replace(/\p{M}/gu, '')
    .toLowerCase()
    .match(/[a-z0-9]+/g);
  return (words ?? []).join('-').slice(0, 63);
}

function NewSpaceDialog({ onClose }: Closable): ReactNode {
  const write = useWrite();
  const [[name, setName], [ownId, setOwnId]] = [useState(''), useState<string>()];
  const id = ownId ?? idFor(name);
  async function create(field: Fields): Promise<string | undefined> {
    if (!field('name')) return 'Give it a name first.';
    if (!/^[a-z0-9-]{1,63}$/.test(id)) return 'Its address may have only small letters, digits and hyphens.';
    try {
      await write(CREATE, { id, name: field('name'), private: !field('public') }, ACROSS_SPACES);
    } catch (error) {
      if (error instanceof CombinedError && codeOf(error) === 'CONFLICT')
        return 'That address is taken. Choose another.';
      throw error;
    }
    location.assign(spaceAddress(id));
    return undefined;
  }
  return (
    <FormDialog title="New space" submit="Create" onSubmit={create} onClose={onClose}>
      <TextField
        name="name"
        label="Name"
        hint="A space holds one team’s or one class’s work."
        value={name}
        onText={setName}
      />
      <TextField
        label="Address"
        hint={location.origin + spaceAddress(id || '…')}
        value={id}
        onText={setOwnId}
      />
      <Choice
        name="public"
        label="Let anyone read it"
        hint="Otherwise only the people whom you invite can see it."
      />
    </FormDialog>
  );
}

export function SpaceMenu(): ReactNode {
  const { space } = useSession();
  const [{ data }] = useQuery({
    query: SPACES,
    context: ACROSS_SPACES,
    pause: ordinaryToken() === undefined,
  });
  useEffect(() => {
    if (space && isConfinedHere()) browserStore.setItem(nameKey(space.id), space.name);
  }, [space]);
  const known = [
    ...confinedSpaceIds().map((id) => ({ id, name: browserStore.getItem(nameKey(id)) ?? id })),
    ...(data ? [data.currentSpace, ...data.mySpaces] : []),
    ...(space ? [space] : []),
  ];
  const names = new Map(known.map(({ id, name }) => [id, name]));
  const mayCreate = Boolean(data?.currentRoles.length);
  if (!mayCreate && [...names.keys()].every((id) => id === SPACE_ID))
    return space && space.id !== 'default' && <span className="space">{space.name}</span>;
  return (
    <ActionMenu
      label={`${space?.name ?? 'Spaces'}: switch space`}
      className="quiet named space"
      actions={[
        ...[...names].map(([id, name]) => ({
          key: `space ${id}`,
          name,
          isCurrent: id === SPACE_ID,
          run: () => location.assign(spaceAddress(id)),
        })),
        mayCreate && { name: 'New space…', isApart: true, dialog: (props) => <NewSpaceDialog {...props} /> },
      ]}
    >
      <span>{space?.name ?? 'Spaces'}</span> <ChevronDown aria-hidden />
    </ActionMenu>
  );
}
