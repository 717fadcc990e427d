import { Graph, layout } from '@dagrejs/dagre';
import { type ReactNode, useMemo } from 'react';
import { Link } from 'wouter';
import { shortened } from '../parts/words.js';

export interface ShadedConcept {
  id: string;
  name: string;
  address: string;
  trust?: { level: string; decayedConfidence: number };
}

interface Props {
  concepts: readonly ShadedConcept[];
  links: readonly { fromId: string; toId: string; type: string }[];
  goalId: string;
}

interface Point {
  x: number;
  y: number;
}

const [WIDTH, HEIGHT] = [156, 44];

function place({ concepts, links }: Omit<Props, 'goalId'>): {
  places: Point[];
  routes: Point[][];
  width?: number;
  height?: number;
} {
  const graph = new Graph({ multigraph: true }).setGraph({
    rankdir: 'LR',
    nodesep: 16,
    ranksep: 44,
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
    routes: edges.map((edge) => (graph.edge(edge) as { points: Point[] }).points),
    ...(graph.graph() as { width?: number; height?: number }),
  };
}

/** Every link must be between two of the concepts. */
export function ConceptGraph({ concepts, links, goalId }: Props): ReactNode {
  const { places, routes, width, height } = useMemo(() => place({ concepts, links }), [concepts, links]);
  return (
    <svg className="concepts" width={width} height={height} role="group" aria-label="The concept graph">
      <marker id="arrow" viewBox="0 0 8 8" refX="8" refY="4" markerWidth="8" markerHeight="8" orient="auto">
        <path d="M0 0L8 4L0 8z" fill="#6b7480" />
      </marker>
      {routes.map((points, index) => (
        <polyline
          key={index}
          points={points.map(({ x, y }) => `${x},${y}`).join(' ')}
          markerEnd="url(#arrow)"
          strokeDasharray={links[index]?.type === 'PREREQUISITE_OF' ? undefined : '4 3'}
        />
      ))}
      {concepts.map(({ id, name, address, trust }, index) => (
        <g
          key={id}
          transform={`translate(${places[index]?.x ?? 0} ${places[index]?.y ?? 0})`}
          className={id === goalId ? 'goal' : undefined}
        >
          <Link href={address}>
            <title>{name}</title>
            <rect
              x={-WIDTH / 2}
              y={-HEIGHT / 2}
              width={WIDTH}
              height={HEIGHT}
              rx={8}
              fillOpacity={trust?.decayedConfidence ?? 0}
            />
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
