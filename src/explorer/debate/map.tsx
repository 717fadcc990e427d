import {
  memo,
  type ReactNode,
  useCallback,
  useContext,
  useDeferredValue,
  useEffect,
  useMemo,
  useRef,
  useState,
} from 'react';
import { debateAddress } from '../addresses.js';
import { graphql, type ResultOf } from '../api/graphql.js';
import { useLiveQuery } from '../api/hooks.js';
import { reveal } from '../parts/reveal.js';
import { Loaded } from '../parts/states.js';
import type { STANCE_WORDS } from '../parts/words.js';
import { DebateContext } from './context.js';
import { focusStatement } from './focus.js';
import { ListInSight } from './in-sight.js';
import type { LinkFlags } from './link-marks.js';
import { MAP_NODE, MapNode } from './map-node.js';

const [FIRST_PAGE, LATER_PAGE] = [30, 100];
const NOTHING_ABOVE: string[] = [];

const BRANCH = graphql(
  `
    query Branch($id: ID!, $first: Int!, $after: String) {
      statement(id: $id) {
        reasons(first: $first, after: $after, orderBy: STANDING) {
          pageInfo {
            hasNextPage
            endCursor
          }
          edges {
            stance
            premise
            unconfirmed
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

interface BranchProps extends LinkFlags {
  node: ResultOf<typeof MAP_NODE>;
  stance?: keyof typeof STANCE_WORDS;
  /** The statements above it, by which a cycle is noticed. */
  above: string[];
}

interface ReasonsProps {
  id: string;
  above: string[];
  after?: string | null;
  onShown?: () => void;
}

/** One page of a statement's reasons, and on request the next. */
function Reasons({ id, above, after = null, onShown }: ReasonsProps): ReactNode {
  const result = useLiveQuery(BRANCH, { id, after, first: after ? LATER_PAGE : FIRST_PAGE });
  const [goesOn, setGoesOn] = useState(false);
  const page = result.data?.statement?.reasons;
  const { wayIds } = useContext(DebateContext);
  const nextOnWay = wayIds.includes(id) ? wayIds[wayIds.indexOf(id) + 1] : undefined;
  const lacksWay = nextOnWay !== undefined && page?.edges.every(({ node }) => node.id !== nextOnWay) === true;
  useEffect(() => setGoesOn((was) => was || lacksWay), [lacksWay]);
  const isShown = page !== undefined;
  useEffect(() => {
    if (isShown) onShown?.();
  }, [isShown, onShown]);
  if (!page)
    return (
      <li>
        <Loaded result={result}>{() => null}</Loaded>
      </li>
    );
  return (
    <>
      {page.edges.map((edge) => (
        <li key={edge.node.id} className={edge.stance}>
          <Branch {...edge} above={above} />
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
const Branch = memo(function Branch({ node, stance, premise, unconfirmed, above }: BranchProps): ReactNode {
  const { beliefId, chosenId, wayIds, cruxIds, off } = useContext(DebateContext);
  const { id } = node;
  const isOnWay = above.length === 0 || (id !== chosenId && wayIds.includes(id));
  const [isOpen, setOpen] = useState(isOnWay);
  useEffect(() => setOpen((was) => was || isOnWay), [isOnWay, chosenId]);

  // What is opened by hand is often beyond the frame's edge.
  const branch = useRef<HTMLDivElement>(null);
  const isByHand = useRef(false);
  const openByHand = useCallback((opens: boolean) => {
    isByHand.current = opens;
    setOpen(opens);
  }, []);
  const revealFirstReason = useCallback(() => {
    if (isByHand.current) reveal(branch.current?.querySelector(':scope > ul .node'));
  }, []);

  const withThis = useMemo(() => [...above, id], [above, id]);
  const isCircular = above.includes(id);
  return (
    <div ref={branch} className="branch">
      <MapNode
        node={node}
        stance={stance}
        premise={premise}
        unconfirmed={unconfirmed}
        address={debateAddress(beliefId, id)}
        isChosen={id === chosenId}
        isCrux={cruxIds.includes(id)}
        isOff={off.has(id)}
        isCircular={isCircular}
        isOpen={isOpen}
        onOpen={openByHand}
      />
      {isOpen && node.below.totalCount > 0 && !isCircular && (
        <ListInSight>
          <Reasons id={id} above={withThis} onShown={revealFirstReason} />
        </ListInSight>
      )}
    </div>
  );
});

export function DebateMap({ top }: { top: ResultOf<typeof MAP_NODE> }): ReactNode {
  // Deferred, so that React draws a large map in slices and the page goes on answering.
  const state = useDeferredValue(useContext(DebateContext));
  return (
    <section className="card" aria-label="Map">
      <h2>Map</h2>
      <button className="skip" onClick={focusStatement}>
        Skip to the statement
      </button>
      <div className="scroll">
        <DebateContext.Provider value={state}>
          <Branch node={top} above={NOTHING_ABOVE} />
        </DebateContext.Provider>
      </div>
    </section>
  );
}
