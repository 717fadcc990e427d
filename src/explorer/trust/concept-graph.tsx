import { Graph, layout } from '@dagrejs/dagre';
import { curveBumpX, line } from 'd3-shape';
import { type ReactNode, useEffect, useMemo, useRef } from 'react';
import { Link } from 'wouter';
import { addressOf } from '../addresses.js';
import { reveal } from '../parts/reveal.js';
import { shortened } from '../parts/words.js';
import type { ConceptLink } from './without-implied.js';

interface Props {
  concepts: readonly { id: string; name: string }[];
  links: readonly ConceptLink[];
  trusts: ReadonlyMap<string, { level: string; decayedConfidence: number }>;
  personId: string;
  goalId: string;
}

interface Point {
  x: number;
  y: number;
}

const [WIDTH, HEIGHT] = [172, 44];
const BOX = { x: -WIDTH / 2, y: -HEIGHT / 2, width: WIDTH, height: HEIGHT, rx: 8 };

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

function place({ concepts, links }: Pick<Props, 'concepts' | 'links'>): {
  places: Point[];
  routes: Point[][];
  width?: number;
  height?: number;
} {
  const graph = new Graph({ multigraph: true }).setGraph({
    rankdir: 'LR',
    nodesep: 16,
    ranksep: 64,
    marginx: 4,
    marginy: 4,
  });
  // Dagre keeps its nodes in plain objects, so it gets numbers and not users' ids.
  const keys = new Map(concepts.map(({ id }, index) => [id, String(index)]));
  for (const key of keys.values()) graph.setNode(key, { width: WIDTH, height: HEIGHT });
  const edges = links.map(({ fromId, toId, type }) => ({
    v: keys.get(fromId) ?? '',
    w: keys.get(toId) ?? '',
    name: type,
  }));
  for (const edge of edges) graph.setEdge(edge, {});
  layout(graph);
  return {
    places: [...keys.values()].map((key) => graph.node(key) as Point),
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

/** Every link must be between two of the concepts. */
export function ConceptGraph({ concepts, links, trusts, personId, goalId }: Props): ReactNode {
  const { places, routes, width, height } = useMemo(() => place({ concepts, links }), [concepts, links]);
  const picture = useRef<SVGSVGElement>(null);
  useEffect(() => reveal(picture.current?.querySelector('.goal')), [goalId]);
  const shaded = concepts.map((concept) => ({ ...concept, trust: trusts.get(concept.id) }));
  return (
    <svg
      ref={picture}
      className="concepts"
      width={width}
      height={height}
      role="group"
      aria-label="The concept graph"
    >
      <marker id="arrow" viewBox="0 0 8 8" refX="8" refY="4" markerWidth="8" markerHeight="8" orient="auto">
        <path d="M0 0L8 4L0 8z" fill="#6b7480" />
      </marker>
      {routes.map((points, index) => (
        <path
          className="arrow"
          key={index}
          d={curveThrough(points) ?? ''}
          markerEnd="url(#arrow)"
          strokeDasharray={links[index]?.type === 'PREREQUISITE_OF' ? undefined : '4 3'}
        />
      ))}
      {shaded.map(({ id, name, trust }, index) => (
        <g
          key={id}
          transform={`translate(${places[index]?.x ?? 0} ${places[index]?.y ?? 0})`}
          className={id === goalId ? 'goal' : undefined}
        >
          <Link href={addressOf('/trust', { person: personId, concept: id })}>
            <title>{name}</title>
            <rect {...BOX} className="backing" />
            <rect {...BOX} fillOpacity={trust?.decayedConfidence ?? 0} />
            <text textAnchor="middle" y={trust ? -3 : 4}>
              {shortened({ text: name }, 20)}
            </text>
            {trust && (
              <text textAnchor="middle" y={13} className="caption">
                {trust.level.toLowerCase()} {trust.decayedConfidence.toFixed(2)}
              </text>
            )}
          </Link>
        </g>
      ))}
    </svg>
  );
}
