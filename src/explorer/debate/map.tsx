import { type ReactNode, useContext, useEffect, useRef, useState } from 'react';
import { Link } from 'wouter';
import { debateAddress } from '../addresses.js';
import { graphql, type ResultOf } from '../api/graphql.js';
import { useLiveQuery } from '../api/hooks.js';
import { Loaded } from '../parts/states.js';
import { shortened, STANCE_WORDS, whole } from '../parts/words.js';
import { DebateContext } from './context.js';

export const MAP_NODE = graphql(`
  fragment MapNode on Statement {
    __typename
    id
    text
    title
    held
    strength
    below: reasons(first: 0) {
      totalCount
    }
    ... on Argument {
      lifecycle
    }
  }
`);

const BRANCH = graphql(
  `
    query Branch($id: ID!, $after: String) {
      statement(id: $id) {
        reasons(first: 30, after: $after) {
          pageInfo {
            hasNextPage
            endCursor
          }
          edges {
            stance
            node {
              ...MapNode
            }
          }
        }
      }
    }
  `,
  [MAP_NODE],
);

interface BranchProps {
  node: ResultOf<typeof MAP_NODE>;
  stance?: keyof typeof STANCE_WORDS;
  /** The statements above it, by which a cycle is noticed. */
  above: string[];
}

/** Scrolls the map alone. `scrollIntoView` would move the page too. */
function reveal(box: HTMLElement | null): void {
  const frame = box?.closest('.scroll');
  if (!box || !frame) return;
  const [inner, outer] = [box.getBoundingClientRect(), frame.getBoundingClientRect()];
  frame.scrollBy(
    Math.min(inner.left - outer.left, Math.max(0, inner.right - outer.right)),
    Math.min(inner.top - outer.top, Math.max(0, inner.bottom - outer.bottom)),
  );
}

/** One page of a statement's reasons, and on request the next. */
function Reasons({
  id,
  above,
  after = null,
}: {
  id: string;
  above: string[];
  after?: string | null;
}): ReactNode {
  const result = useLiveQuery(BRANCH, { id, after });
  const [goesOn, setGoesOn] = useState(false);
  const page = result.data?.statement?.reasons;
  const { wayIds } = useContext(DebateContext);
  const nextOnWay = wayIds.includes(id) ? wayIds[wayIds.indexOf(id) + 1] : undefined;
  const lacksWay = nextOnWay !== undefined && page?.edges.every(({ node }) => node.id !== nextOnWay) === true;
  useEffect(() => setGoesOn((was) => was || lacksWay), [lacksWay]);
  if (!page)
    return (
      <li>
        <Loaded result={result}>{() => null}</Loaded>
      </li>
    );
  return (
    <>
      {page.edges.map(({ stance, node }) => (
        <li key={node.id} className={stance}>
          <Branch node={node} stance={stance} above={above} />
        </li>
      ))}
      {page.pageInfo.hasNextPage &&
        (goesOn ? (
          <Reasons id={id} above={above} after={page.pageInfo.endCursor} />
        ) : (
          <li>
            <button onClick={() => setGoesOn(true)}>More reasons</button>
          </li>
        ))}
    </>
  );
}

/** A branch is read when it is opened, so the size of a debate does not matter. */
export function Branch({ node, stance, above }: BranchProps): ReactNode {
  const { beliefId, chosenId, wayIds, cruxIds, off } = useContext(DebateContext);
  const { id, below } = node;
  const isOnWay = above.length === 0 || (id !== chosenId && wayIds.includes(id));
  const [isOpen, setOpen] = useState(isOnWay);
  useEffect(() => setOpen((was) => was || isOnWay), [isOnWay, chosenId]);
  const box = useRef<HTMLDivElement>(null);
  useEffect(() => {
    if (id === chosenId) reveal(box.current);
  }, [id, chosenId]);
  const canOpen = below.totalCount > 0 && !above.includes(id);
  const tags = [
    node.__typename === 'Argument' && node.lifecycle !== 'ACTIVE' && node.lifecycle.toLowerCase(),
    node.held && 'held',
    off.has(id) && 'off',
    above.includes(id) && 'circular',
  ].filter((tag) => tag !== false);
  return (
    <div className="branch">
      <div
        ref={box}
        className={['node', id === chosenId && 'chosen', off.has(id) && 'off'].filter(Boolean).join(' ')}
      >
        <Link href={debateAddress(beliefId, id)} aria-current={id === chosenId}>
          {shortened(node)}
        </Link>
        <div className="row">
          {stance && <b className="toned">{STANCE_WORDS[stance]}</b>}
          <span className="muted">strength {whole(node.strength)}</span>
          {cruxIds.includes(id) && <span className="tag crux">◆ crux</span>}
          {tags.map((tag) => (
            <span key={tag} className="tag">
              {tag}
            </span>
          ))}
          {canOpen && (
            <button
              aria-expanded={isOpen}
              aria-label={`${below.totalCount} beneath: ${shortened(node, 40)}`}
              onClick={() => setOpen(!isOpen)}
            >
              {below.totalCount} {isOpen ? '◂' : '▸'}
            </button>
          )}
        </div>
      </div>
      {canOpen && isOpen && (
        <ul>
          <Reasons id={id} above={[...above, id]} />
        </ul>
      )}
    </div>
  );
}
