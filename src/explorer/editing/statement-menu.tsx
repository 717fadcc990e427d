import type { ReactNode } from 'react';
import { useLocation } from 'wouter';
import { addressOf, changesAddress, debateAddress } from '../addresses.js';
import { graphql, type ResultOf } from '../api/graphql.js';
import { useWrite } from '../api/hooks.js';
import { RESTORE } from '../moderation/deleted.js';
import { HoldDialog, RELEASE } from '../moderation/hold.js';
import { RecalculateDialog } from '../moderation/recalculate.js';
import { FormDialog } from '../parts/dialog.js';
import { ExportDialog } from '../parts/export-dialog.js';
import { type Action, ActionMenu } from '../parts/menu.js';
import { shortened } from '../parts/words.js';
import { useMay } from '../session/session.js';
import { tell } from '../shell/toasts.js';
import { CIRCUMSTANCES } from '../debate/circumstances.js';
import { useDebate } from '../debate/context.js';
import { without } from '../debate/scenario.js';
import { useMayJudge } from '../debate/votes.js';
import { CircumstancesDialog } from './circumstances-dialog.js';
import { EditDialog, TopicsDialog } from './editing.js';
import { MergeDialog } from './linking.js';
import { PriorDialog } from './prior-dialog.js';
import { RateDialog, RATINGS } from './rating.js';

export const ACTIONABLE = graphql(
  `
    fragment Actionable on Statement {
      __typename
      id
      text
      title
      standing
      held
      holdReason
      viewerCanEdit
      author {
        id
        name
      }
      concepts {
        id
        name
      }
      replies: reasons(first: 0) {
        totalCount
      }
      ... on Belief {
        prior
        viewerCanRetitle
      }
      ... on Argument {
        ...Circumstances
        ...Ratings
      }
    }
  `,
  [CIRCUMSTANCES, RATINGS],
);

const DELETE = graphql(`
  mutation Delete($id: ID!) {
    deleteStatement(id: $id)
  }
`);

interface Props {
  statement: ResultOf<typeof ACTIONABLE>;
  /** Where to go once it is deleted. */
  parentId?: string;
}

function useDeleteAction({ statement, parentId }: Props): Action {
  const [write, debate, [, navigate]] = [useWrite(), useDebate(), useLocation()];
  const { id } = statement;
  async function remove(): Promise<void> {
    const address = debate.addressOf(id);
    await write(DELETE, { id });
    // A what-if that names it could no longer be worked out.
    navigate(id === debate.topId ? '/' : debateAddress(debate.topId, parentId, without(debate.scenario, id)));
    tell(`“${shortened(statement, 50)}” is deleted.`, {
      name: 'Undo',
      run: () => write(RESTORE, { id }).then(() => navigate(address)),
    });
  }
  const common = { isDangerous: true, isApart: true };
  if (statement.replies.totalCount === 0) return { ...common, name: 'Delete', run: remove };
  return {
    ...common,
    name: 'Delete…',
    dialog: (props) => (
      <FormDialog
        title="Delete it, with its replies?"
        submit="Delete"
        isDangerous
        onSubmit={remove}
        {...props}
      >
        <p>The reasons beneath it go too, unless they are used elsewhere. You can undo this for 30 days.</p>
      </FormDialog>
    ),
  };
}

/** All that the viewer may do to a statement, apart from voting and replying. */
export function StatementMenu({ statement, parentId }: Props): ReactNode {
  const [may, mayJudge, write, [, navigate]] = [
    useMay(),
    useMayJudge(statement.author),
    useWrite(),
    useLocation(),
  ];
  const deletion = useDeleteAction({ statement, parentId });
  const { id, held, viewerCanEdit } = statement;
  const argument = statement.__typename === 'Argument' && statement;
  const belief = statement.__typename === 'Belief' && statement;
  return (
    <ActionMenu
      label={id === useDebate().topId ? 'Actions for this debate' : 'Actions for this statement'}
      className="outlined"
      actions={[
        (viewerCanEdit || (belief && belief.viewerCanRetitle)) && {
          name: viewerCanEdit ? 'Edit…' : 'Change its title…',
          dialog: (props) => <EditDialog statement={statement} {...props} />,
        },
        viewerCanEdit &&
          argument && {
            name: 'Conditions and stakeholders…',
            dialog: (props) => <CircumstancesDialog argument={argument} {...props} />,
          },
        viewerCanEdit && {
          name: 'Topics…',
          dialog: (props) => <TopicsDialog statement={statement} {...props} />,
        },
        viewerCanEdit &&
          belief && {
            name: 'Starting strength…',
            dialog: (props) => <PriorDialog belief={belief} {...props} />,
          },
        mayJudge &&
          argument && { name: 'Rate…', dialog: (props) => <RateDialog argument={argument} {...props} /> },
        belief && { name: 'Report', run: () => navigate(addressOf('/report', { belief: id })) },
        belief && { name: 'Changes', run: () => navigate(changesAddress(id)) },
        belief && {
          name: 'Export…',
          dialog: (props) => <ExportDialog id={id} name={shortened(belief)} {...props} />,
        },
        may.moderate &&
          (held
            ? { name: 'Release', isApart: true, run: () => write(RELEASE, { id }) }
            : {
                name: 'Hold…',
                isApart: true,
                dialog: (props) => <HoldDialog statement={statement} {...props} />,
              }),
        may.moderate &&
          held &&
          statement.replies.totalCount > 0 && {
            name: 'Hold its replies too…',
            dialog: (props) => <HoldDialog statement={statement} {...props} />,
          },
        may.moderate && {
          name: 'Merge into another…',
          dialog: (props) => <MergeDialog duplicate={statement} {...props} />,
        },
        may.moderate &&
          belief && {
            name: 'Recalculate its scores…',
            dialog: (props) => <RecalculateDialog id={id} {...props} />,
          },
        viewerCanEdit && deletion,
      ]}
    >
      Actions
    </ActionMenu>
  );
}
