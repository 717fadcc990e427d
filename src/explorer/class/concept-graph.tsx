import { Graph, layout } from '@dagrejs/dagre';
import { curveBumpX, line } from 'd3-shape';
import { type ReactNode, useEffect, useMemo, useRef } from 'react';
import { Link } from 'wouter';
import { pupilAddress } from '../addresses.js';
import { topicName } from '../parts/words.js';
import { type Mark, MarkIcon, MARKS } from './marks.js';
import type { ConceptLink } from './without-implied.js';

interface Props {
  concepts: readonly { id: string; name: string }[];
  links: readonly ConceptLink[];
  marks?: ReadonlyMap<string, Mark>;
  personId?: string;
  goalId?: string;
}

interface Point {
  x: number;
  y: number;
}

const [WIDTH, HEIGHT] = [176, 44];

const curveThrough = line<Point>(
  ({ x }) => x,
  ({ y }) => y,
).curve(curveBumpX);

/** From side to side. Dagre aims at the centres, which takes a steep arrow behind other boxes. */
function routeOf(from: Point, to: Point, points: Point[]): Point[] {
  const reach = (Math.sign(to.x - from.x) * WIDTH) / 2;
  // Its points lie by turns between the columns of boxes and within one.
  const crossings = points.slice(1, -1).filter((_, place) => place % 2 === 1);
  return [
    { x: from.x + reach, y: from.y },
    ...crossings.flatMap(({ x, y }) => [
      { x: x - reach, y },
      { x: x + reach, y },
    ]),
    { x: to.x - reach, y: to.y },
  ];
}

interface Layout {
  places: Map<string, Point>;
  routes: Point[][];
  width?: number;
  height?: number;
}

function layOut(links: readonly ConceptLink[]): Layout {
  const graph = new Graph({ multigraph: true }).setGraph({
    rankdir: 'LR',
    nodesep: 12,
    ranksep: 48,
    marginx: 4,
    marginy: 4,
  });
  // Dagre keeps its nodes in plain objects, so it gets numbers and not users' ids.
  const ids = new Set(links.flatMap(({ fromId, toId }) => [fromId, toId]));
  const keys = new Map([...ids].map((id, index) => [id, String(index)]));
  for (const key of keys.values()) graph.setNode(key, { width: WIDTH, height: HEIGHT });
  const edges = links.map(({ fromId, toId, type }) => ({
    v: keys.get(fromId) ?? '',
    w: keys.get(toId) ?? '',
    name: type,
  }));
  for (const edge of edges) graph.setEdge(edge, {});
  if (edges.length > 0) layout(graph);
  return {
    places: new Map([...keys].map(([id, key]) => [id, graph.node(key) as Point])),
    routes: edges.map((edge) =>
      routeOf(
        graph.node(edge.v) as Point,
        graph.node(edge.w) as Point,
        (graph.edge(edge) as { points: Point[] }).points,
      ),
    ),
    ...(graph.graph() as { width?: number; height?: number }),
  };
}

/** Every link must be between two of the concepts. Those with no link are listed beneath, where they take less room. */
export function ConceptGraph({ concepts, links, marks, personId, goalId }: Props): ReactNode {
  const { places, routes, width, height } = useMemo(() => layOut(links), [links]);
  const frame = useRef<HTMLDivElement>(null);
  useEffect(() => {
    // A large graph's corner is often empty, so with no goal it opens where the learning starts.
    const [first] = [...places.values()].sort((a, b) => a.x - b.x);
    const [{ x, y } = { x: 0, y: 0 }, box] = [places.get(goalId ?? '') ?? first, frame.current];
    box?.scrollTo(x - box.clientWidth / 2, y - box.clientHeight / 2);
  }, [places, goalId]);

  function boxOf({ id, name }: Props['concepts'][number]): ReactNode {
    const [place, mark] = [places.get(id), marks && (marks.get(id) ?? 'untested')];
    return (
      <Link
        key={id}
        className="topic"
        href={pupilAddress(personId, id)}
        title={name}
        aria-label={mark && `${name}: ${MARKS[mark].name}`}
        aria-current={id === goalId || undefined}
        style={{
          width: WIDTH,
          height: HEIGHT,
          ...(place && { left: place.x - WIDTH / 2, top: place.y - HEIGHT / 2 }),
        }}
      >
        {mark && <MarkIcon mark={mark} />} <span>{topicName({ name })}</span>
      </Link>
    );
  }

  const alone = concepts.filter(({ id }) => !places.has(id));
  return (
    <div className="stack" role="group" aria-label="Topics">
      {links.length > 0 && (
        <div ref={frame} className="scroll framed">
          <div className="concepts" style={{ width, height }}>
            <svg width={width} height={height} aria-hidden>
              <marker
                id="arrow"
                viewBox="0 0 8 8"
                refX="8"
                refY="4"
                markerWidth="7"
                markerHeight="7"
                orient="auto"
              >
                <path d="M0 0L8 4L0 8z" />
              </marker>
              {routes.map((points, index) => (
                <path
                  key={index}
                  d={curveThrough(points) ?? ''}
                  markerEnd="url(#arrow)"
                  strokeDasharray={links[index]?.type === 'PREREQUISITE_OF' ? undefined : '4 3'}
                />
              ))}
            </svg>
            {concepts.filter(({ id }) => places.has(id)).map(boxOf)}
          </div>
        </div>
      )}
      {alone.length > 0 && (
        <div>
          <p className="muted">
            {links.length > 0 ? 'Linked to none of those:' : 'No links between these are known.'}
          </p>
          <div className="row">{alone.map(boxOf)}</div>
        </div>
      )}
    </div>
  );
}
