import type { ReactNode } from 'react';
import { Link } from 'wouter';
import { debateAddress } from '../addresses.js';
import { graphql, type ResultOf } from '../api/graphql.js';
import { useWrite } from '../api/hooks.js';
import { ActionMenu } from '../parts/menu.js';
import { shortened, SIDES } from '../parts/words.js';
import { useMay } from '../session/session.js';
import { tell } from '../shell/toasts.js';
import { LINK, UNLINK } from '../editing/linking.js';
import { useDebate } from './context.js';
import { LinkTags } from './link-marks.js';
import { NAMED } from './summary.js';

export const PLACES = graphql(
  `
    fragment Places on Statement {
      __typename
      id
      viewerEditableTargetIds
      bearsOn(first: 200) {
        edges {
          stance
          premise
          unconfirmed
          node {
            __typename
            ...Named
            viewerCanEdit
            path(from: $topId) {
              id
            }
          }
        }
      }
    }
  `,
  [NAMED],
);

type Statement = ResultOf<typeof PLACES>;

function Place({
  statement,
  edge,
}: {
  statement: Statement;
  edge: Statement['bearsOn']['edges'][number];
}): ReactNode {
  const [write, may, { topId, addressOf }] = [useWrite(), useMay(), useDebate()];
  const { node, stance, premise, unconfirmed } = edge;
  const ends = { fromId: statement.id, toId: node.id };
  const other = stance === 'SUPPORTS' ? 'OPPOSES' : 'SUPPORTS';
  const mayChange = statement.viewerEditableTargetIds.includes(node.id);
  // An argument must bear on something.
  const hasOtherPlace = statement.__typename === 'Belief' || statement.bearsOn.edges.length > 1;
  const mayBePremise = stance === 'SUPPORTS' && node.__typename === 'Argument' && node.viewerCanEdit;
  const debateId = node.path[0]?.id ?? node.id;
  async function unlink(): Promise<void> {
    await write(UNLINK, ends);
    tell('The link is removed.', { name: 'Undo', run: () => write(LINK, { ...ends, stance, premise }) });
  }
  return (
    <li className={`line ${stance}`}>
      <div>
        <b className="toned">A {SIDES[stance]} of</b>{' '}
        <Link href={debateId === topId ? addressOf(node.id) : debateAddress(debateId, node.id)}>
          {shortened(node)}
        </Link>{' '}
        <LinkTags premise={premise} unconfirmed={unconfirmed} />
      </div>
      <ActionMenu
        label={`Actions for the link to ${shortened(node, 40)}`}
        actions={[
          unconfirmed &&
            may.moderate && { name: 'Confirm link', run: () => write(LINK, { ...ends, stance }) },
          mayChange && {
            name: `Make it a ${SIDES[other]}`,
            run: () => write(LINK, { ...ends, stance: other }),
          },
          mayChange &&
            mayBePremise && {
              name: premise ? 'Make it an ordinary pro' : 'Make it a premise',
              run: () => write(LINK, { ...ends, stance, premise: !premise }),
            },
          mayChange && hasOtherPlace && { name: 'Remove from here', isDangerous: true, run: unlink },
        ]}
      />
    </li>
  );
}

/** Where a statement is used as a reason. With one plain place that the viewer cannot change, the breadcrumbs say it all. */
export function Places({ statement }: { statement: Statement }): ReactNode {
  const { edges } = statement.bearsOn;
  const isPlain = edges.length < 2 && !edges.some(({ premise, unconfirmed }) => premise || unconfirmed);
  if (isPlain && statement.viewerEditableTargetIds.length === 0) return null;
  return (
    <section className="part" aria-label="Where it is used">
      <h3>Where it is used</h3>
      <ul className="lines">
        {edges.map((edge) => (
          <Place key={edge.node.id} statement={statement} edge={edge} />
        ))}
      </ul>
    </section>
  );
}
