import { UserPlus } from 'lucide-react';
import type { ReactNode } from 'react';
import { graphql, type ResultOf } from '../api/graphql.js';
import { useLiveQuery, usePolling, useWrite } from '../api/hooks.js';
import { DialogButton } from '../parts/dialog.js';
import { ActionMenu } from '../parts/menu.js';
import { PAGE, Pager, useCursor } from '../parts/paging.js';
import { Card, Loaded, Muted, Title } from '../parts/states.js';
import { counted, dayOf, nameOf } from '../parts/words.js';
import { useMay, useSession } from '../session/session.js';
import { hasSignOn } from '../session/sign-on.js';
import { attempt } from '../shell/toasts.js';
import { InviteDialog } from './invite-dialog.js';
import {
  AddMemberDialog,
  EraseDialog,
  type Member,
  OpinionsDialog,
  RemoveDialog,
  RolesDialog,
} from './member-dialogs.js';
import { rolesInWords } from './roles.js';
import { DeleteSpaceDialog, SettingsDialog } from './space-dialogs.js';

const MEMBERS = graphql(
  `
    query Members($after: String, $isAdmin: Boolean!) {
      currentSpace {
        members(first: 100, after: $after) {
          totalCount
          pageInfo {
            ...Page
          }
          nodes {
            id: personId
            name
            roles
            joinedAt
          }
        }
        invitations @include(if: $isAdmin) {
          id
          roles
          usesLeft
          expiresAt
          personId
        }
      }
    }
  `,
  [PAGE],
);

const REVOKE = graphql(`
  mutation Revoke($id: ID!) {
    revokeSpaceInvitation(id: $id)
  }
`);

const POLL_MS = 10_000;

function MemberRow({ member, joinedAt }: { member: Member; joinedAt: string }): ReactNode {
  const [{ administer }, { viewer }] = [useMay(), useSession()];
  const isSelf = member.id === viewer?.id;
  return (
    <li className="line">
      <div>
        <b>{nameOf(member)}</b> {isSelf && <span className="tag">you</span>}
        <Muted>
          {rolesInWords(member.roles)} · joined {dayOf(joinedAt)}
        </Muted>
      </div>
      <ActionMenu
        label={`Actions for ${nameOf(member)}`}
        actions={[
          administer && {
            name: 'Change roles…',
            dialog: (props) => <RolesDialog member={member} {...props} />,
          },
          administer &&
            !isSelf &&
            !hasSignOn() && {
              name: 'New sign-in link…',
              dialog: (props) => <InviteDialog person={member} {...props} />,
            },
          (administer || isSelf) && {
            name: 'Votes and ratings…',
            dialog: (props) => <OpinionsDialog member={member} {...props} />,
          },
          (administer || isSelf) && {
            name: isSelf ? 'Leave this space…' : 'Remove…',
            isApart: true,
            isDangerous: true,
            dialog: (props) => <RemoveDialog member={member} {...props} />,
          },
          administer &&
            !isSelf && {
              name: 'Erase…',
              isDangerous: true,
              dialog: (props) => <EraseDialog member={member} {...props} />,
            },
        ]}
      />
    </li>
  );
}

type Invitations = NonNullable<ResultOf<typeof MEMBERS>['currentSpace']['invitations']>;

function OpenInvitations({ invitations }: { invitations: Invitations }): ReactNode {
  const write = useWrite();
  return (
    <Card title="Open invitations">
      <ul className="lines">
        {invitations.map(({ id, roles, usesLeft, expiresAt, personId }) => (
          <li key={id} className="line">
            <div>
              <b>{rolesInWords(roles)}</b>
              <Muted>
                For {personId ?? counted(usesLeft, 'more person', 'more people')} · until {dayOf(expiresAt)}
              </Muted>
            </div>
            <button onClick={() => attempt(() => write(REVOKE, { id }))}>Withdraw</button>
          </li>
        ))}
      </ul>
    </Card>
  );
}

export function Members(): ReactNode {
  const [{ administer: isAdmin }, { space }] = [useMay(), useSession()];
  const result = useLiveQuery(MEMBERS, { after: useCursor(), isAdmin });
  usePolling(POLL_MS);
  const actions = isAdmin && space && (
    <>
      <DialogButton className="primary" dialog={(props) => <InviteDialog {...props} />}>
        <UserPlus aria-hidden /> Invite people
      </DialogButton>
      <ActionMenu
        label="Actions for this space"
        actions={[
          { name: 'Add someone who has an account…', dialog: (props) => <AddMemberDialog {...props} /> },
          { name: 'Name and privacy…', dialog: (props) => <SettingsDialog space={space} {...props} /> },
          space.id !== 'default' && {
            name: 'Delete this space…',
            isDangerous: true,
            dialog: (props) => <DeleteSpaceDialog space={space} {...props} />,
          },
        ]}
      />
    </>
  );
  return (
    <>
      <Title actions={actions}>Members</Title>
      <p className="lede">
        {space?.private ? 'Only members can see' : 'Anyone who can reach this service can read'} “
        {space?.name}”.
      </p>
      <Loaded result={result.data ? { data: result.data } : result}>
        {({ currentSpace: { members, invitations } }) => (
          <>
            {members ? (
              <Card title={counted(members.totalCount, 'member')}>
                {members.totalCount === 0 && <Muted>Nobody has joined yet.</Muted>}
                <ul className="lines">
                  {members.nodes.map((member) => (
                    <MemberRow key={member.id} member={member} joinedAt={member.joinedAt} />
                  ))}
                </ul>
                <Pager {...members.pageInfo} />
              </Card>
            ) : (
              <Muted>Only members can see who the members are.</Muted>
            )}
            {invitations && invitations.length > 0 && <OpenInvitations invitations={invitations} />}
          </>
        )}
      </Loaded>
    </>
  );
}
