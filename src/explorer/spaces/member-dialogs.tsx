import type { ReactNode } from 'react';
import { graphql } from '../api/graphql.js';
import { useLiveQuery, useWrite } from '../api/hooks.js';
import { type Closable, DialogButton, FormDialog, Sheet } from '../parts/dialog.js';
import { type Fields, TextField } from '../parts/forms.js';
import { Loaded, Muted } from '../parts/states.js';
import { counted, nameOf, shortened } from '../parts/words.js';
import { useMay, useSession } from '../session/session.js';
import { RoleChoices } from './roles.js';

const SET_ROLES = graphql(`
  mutation SetRoles($id: ID!, $roles: [String!]!) {
    setSpaceMember(personId: $id, roles: $roles) {
      personId
    }
  }
`);
const REMOVE = graphql(`
  mutation RemoveMember($id: ID!) {
    removeSpaceMember(personId: $id)
  }
`);
const ERASE = graphql(`
  mutation Erase($id: ID!) {
    erasePerson(id: $id)
  }
`);
const DISCARD = graphql(`
  mutation Discard($id: ID!) {
    discardOpinions(personId: $id)
  }
`);
const OPINIONS = graphql(`
  query Opinions($id: ID!) {
    person(id: $id) {
      opinions(first: 200) {
        totalCount
        nodes {
          summary
          argument {
            text
          }
        }
      }
    }
  }
`);

export interface Member {
  id: string;
  name: string | null;
  roles: readonly string[];
}

type Props = Closable & { member: Member };

export function RolesDialog({ member, onClose }: Props): ReactNode {
  const [write, { accessChanged }] = [useWrite(), useSession()];
  return (
    <FormDialog
      title={`Roles of ${nameOf(member)}`}
      submit="Save"
      onSubmit={(field) => write(SET_ROLES, { id: member.id, roles: field.all('role') }).then(accessChanged)}
      onClose={onClose}
    >
      <RoleChoices roles={member.roles} />
    </FormDialog>
  );
}

/** For someone who can already sign in, and so needs no invitation. */
export function AddMemberDialog({ onClose }: Closable): ReactNode {
  const [write, { accessChanged }] = [useWrite(), useSession()];
  function add(field: Fields): unknown {
    if (!field('id')) return 'Type their account id first.';
    return write(SET_ROLES, { id: field('id'), roles: field.all('role') }).then(accessChanged);
  }
  return (
    <FormDialog title="Add someone who has an account" submit="Add" onSubmit={add} onClose={onClose}>
      <TextField
        name="id"
        label="Account id"
        hint="Type it exactly as their token or your sign-on service has it. If they are a member already, this replaces their roles."
      />
      <RoleChoices roles={['contributor']} />
    </FormDialog>
  );
}

export function RemoveDialog({ member, onClose }: Props): ReactNode {
  const [write, { viewer }] = [useWrite(), useSession()];
  const isSelf = member.id === viewer?.id;
  return (
    <FormDialog
      title={isSelf ? 'Leave this space?' : `Remove ${nameOf(member)}?`}
      submit={isSelf ? 'Leave' : 'Remove'}
      isDangerous
      onSubmit={() =>
        write(REMOVE, { id: member.id }).then(() => {
          if (isSelf) location.reload();
        })
      }
      onClose={onClose}
    >
      <p>
        {isSelf
          ? 'What you wrote stays. You will need a new invitation to come back.'
          : 'What they wrote stays, and so do their votes. An invitation that is still open would let them in again.'}
      </p>
    </FormDialog>
  );
}

export function EraseDialog({ member, onClose }: { member: Omit<Member, 'roles'> } & Closable): ReactNode {
  const write = useWrite();
  return (
    <FormDialog
      title={`Erase ${nameOf(member)}?`}
      submit="Erase for good"
      isDangerous
      onSubmit={() => write(ERASE, { id: member.id })}
      onClose={onClose}
    >
      <p>
        This removes their name, membership, results, votes and ratings from this space, and cannot be undone.
        What they wrote stays, with no author.
      </p>
    </FormDialog>
  );
}

function DiscardDialog({ member, onClose }: Props): ReactNode {
  const write = useWrite();
  return (
    <FormDialog
      title={`Discard all votes and ratings of ${nameOf(member)}?`}
      submit="Discard for good"
      isDangerous
      onSubmit={() => write(DISCARD, { id: member.id })}
      onClose={onClose}
    >
      <p>The scores change at once, and it cannot be undone. What they wrote stays.</p>
    </FormDialog>
  );
}

export function OpinionsDialog({ member, onClose }: Props): ReactNode {
  const [result, { administer }] = [useLiveQuery(OPINIONS, { id: member.id }), useMay()];
  const { totalCount = 0, nodes = [] } = result.data?.person?.opinions ?? {};
  return (
    <Sheet title={`Votes and ratings of ${nameOf(member)}`} onClose={onClose}>
      <Loaded result={result}>
        {() => (
          <ul className="lines">
            {nodes.map(({ summary, argument }, place) => (
              <li key={place}>
                {shortened(argument)} <Muted>{summary}</Muted>
              </li>
            ))}
            {totalCount === 0 && <li className="muted">There are none.</li>}
            {totalCount > nodes.length && (
              <li className="muted">And {counted(totalCount - nodes.length, 'other')}.</li>
            )}
          </ul>
        )}
      </Loaded>
      <div className="row buttons">
        <button onClick={onClose}>Close</button>
        {administer && totalCount > 0 && (
          <DialogButton dialog={(props) => <DiscardDialog member={member} {...props} />}>
            Discard them all…
          </DialogButton>
        )}
      </div>
    </Sheet>
  );
}
