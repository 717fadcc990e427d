import { ChevronRight } from 'lucide-react';
import {
  type CSSProperties,
  type ReactNode,
  type RefObject,
  useEffect,
  useMemo,
  useRef,
  useState,
} from 'react';
import { Link } from 'wouter';
import { graphql, type ResultOf } from '../api/graphql.js';
import type { Answer } from '../api/hooks.js';
import { Card, Loaded, Muted } from '../parts/states.js';
import { counted, shortened, SIDES, whole } from '../parts/words.js';
import { useDebate } from './context.js';
import { type Box, type Branch, branchesOf, layOut } from './overview-layout.js';

export const MAP = graphql(`
  query Map($id: ID!) {
    belief(id: $id) {
      map(first: 10000) {
        truncated
        statements {
          id
          text
          title
          standing
          held
        }
        links {
          fromId
          toId
          stance
        }
      }
    }
  }
`);

type DebateMap = NonNullable<NonNullable<ResultOf<typeof MAP>['belief']>['map']>;
type Statement = DebateMap['statements'][number];

const MOST_ROWS = 18;
const MOST_COLUMNS = 4;
const LEAST_COLUMN_PIXELS = 250;

function useColumns(): [RefObject<HTMLDivElement>, number] {
  const frame = useRef<HTMLDivElement>(null);
  const [columns, setColumns] = useState(1);
  useEffect(() => {
    const observer = new ResizeObserver(() =>
      setColumns(
        Math.max(
          1,
          Math.min(MOST_COLUMNS, Math.floor((frame.current?.clientWidth ?? 0) / LEAST_COLUMN_PIXELS)),
        ),
      ),
    );
    if (frame.current) observer.observe(frame.current);
    return () => observer.disconnect();
  }, []);
  return [frame, columns];
}

interface CellProps {
  box: Box<Statement>;
  isOnWay: boolean;
  onZoom: (id: string) => void;
}

function Cell({ box: { branch, others, rows }, isOnWay, onZoom }: CellProps): ReactNode {
  const { addressOf, standingOf, chosenId } = useDebate();
  const { statement, stance, size } = branch;
  if (others) {
    const beneath = others.reduce((total, each) => total + each.size - 1, 0);
    return (
      <Link className="cell others" href={addressOf(statement.id)}>
        {others.length === branch.reasons.length
          ? counted(others.length, 'reason')
          : `${others.length.toLocaleString('en')} more`}
        {beneath > 0 && `, with ${beneath.toLocaleString('en')} beneath`}
      </Link>
    );
  }
  const standing = standingOf(statement);
  const classes = ['cell', stance, isOnWay && 'on-way', standing === undefined && 'removed'];
  return (
    <div className={classes.filter(Boolean).join(' ')}>
      <b
        className="toned"
        role="img"
        aria-label={`${SIDES[stance ?? 'SUPPORTS']}, ${standing === undefined ? 'left out' : `at ${whole(standing)}`}`}
      >
        <small>{SIDES[stance ?? 'SUPPORTS']}</small> {standing !== undefined && whole(standing)}
      </b>
      <Link
        href={addressOf(statement.id)}
        title={shortened({ text: statement.text }, 400)}
        aria-current={statement.id === chosenId || undefined}
        style={{ WebkitLineClamp: 2 * rows }}
        dir="auto"
      >
        {statement.held && <span className="tag">held</span>} {shortened(statement, 300)}
      </Link>
      {size > 1 && (
        <button
          aria-label={`Zoom in on the ${size - 1} beneath: ${shortened(statement, 40)}`}
          onClick={() => onZoom(statement.id)}
        >
          {(size - 1).toLocaleString('en')} <ChevronRight aria-hidden />
        </button>
      )}
    </div>
  );
}

function wayTo<Node>(branch: Branch<Node> | undefined): Branch<Node>[] {
  const way = [];
  for (let step = branch; step; step = step.parent) way.push(step);
  return way.reverse();
}

function Icicle({ map: { statements, links, truncated } }: { map: DebateMap }): ReactNode {
  const { topId, chosenId } = useDebate();
  const branches = useMemo(() => branchesOf(statements, links), [statements, links]);
  const [[zoomedId, setZoomedId], [frame, columns]] = [useState(topId), useColumns()];
  const top = [branches.get(zoomedId), branches.get(topId)].find((branch) => branch && branch.size > 1);
  const root = useMemo(() => top && layOut(top, MOST_ROWS, columns), [top, columns]);
  const chosenWay = new Set(wayTo(branches.get(chosenId)));
  const way = wayTo(top);
  function zoom(id: string): void {
    setZoomedId(id);
    // The button that was pressed is about to go.
    frame.current?.focus({ preventScroll: true });
  }
  const boxes: NonNullable<typeof root>[] = [];
  root?.eachBefore((node) => {
    if (node.depth > 0) boxes.push(node);
  });
  return (
    <div ref={frame} tabIndex={-1}>
      {way.length > 1 && (
        <nav className="crumbs" aria-label="Zoom">
          {way.toSpliced(1, Math.max(0, way.length - 4)).map(({ statement }) => (
            <span key={statement.id}>
              {statement === top?.statement ? (
                <b>{shortened(statement, 80)}</b>
              ) : (
                <button className="link" onClick={() => zoom(statement.id)}>
                  {statement.id === topId ? 'The whole debate' : shortened(statement, 40)}
                </button>
              )}
            </span>
          ))}
        </nav>
      )}
      <ul
        className="icicle"
        style={{ '--columns': Math.max(root?.height ?? 1, Math.min(2, columns)) } as CSSProperties}
      >
        {boxes.map(({ data: box, x0, x1, depth }) => (
          <li
            key={JSON.stringify([box.branch.statement.id, Boolean(box.others)])}
            aria-level={depth}
            style={{ gridRow: `${Math.round(x0) + 1} / ${Math.round(x1) + 1}`, gridColumn: depth }}
          >
            <Cell box={box} isOnWay={chosenWay.has(box.branch)} onZoom={zoom} />
          </li>
        ))}
      </ul>
      {truncated && (
        <Muted>This shows the {statements.length.toLocaleString('en')} statements nearest to the top.</Muted>
      )}
    </div>
  );
}

export function Overview({ result }: { result: Answer<ResultOf<typeof MAP>> }): ReactNode {
  return (
    <Card title="Overview">
      <Muted>
        Each pro and con with its score. The number by the arrow counts the replies beneath it: press it to
        zoom in.
      </Muted>
      <Loaded result={result}>{({ belief }) => belief?.map && <Icicle map={belief.map} />}</Loaded>
    </Card>
  );
}
