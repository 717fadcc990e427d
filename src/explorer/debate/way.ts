import { useEffect, useMemo, useState } from 'react';
import { type Client, useClient } from 'urql';
import { graphql, type ResultOf } from '../api/graphql.js';

export const STEP = graphql(`
  fragment Step on Statement {
    id
    text
    title
  }
`);

const TARGETS = graphql(
  `
    query Targets($id: ID!) {
      statement(id: $id) {
        bearsOn(first: 50) {
          edges {
            node {
              path {
                ...Step
              }
            }
          }
        }
      }
    }
  `,
  [STEP],
);

export type Way = readonly ResultOf<typeof STEP>[];

const NO_WAY: Way = [];
const MOST_CLIMBS = 60;

function partFrom(topId: string, way: Way): Way | undefined {
  const start = way.findIndex(({ id }) => id === topId);
  return start < 0 ? undefined : way.slice(start);
}

/** The way from each of its steps, the highest first. */
function tailsOf(way: Way): Way[] {
  return way.map((_, place) => way.slice(place));
}

/** Extends the way upwards, breadth first, until it meets the top. */
async function climb(client: Client, topId: string, path: Way, signal: AbortSignal): Promise<Way> {
  const ways = tailsOf(path);
  const asked = new Set<string>();
  for (const way of ways) {
    const id = way[0]?.id;
    if (id === undefined || asked.has(id)) continue;
    if (signal.aborted || asked.size === MOST_CLIMBS) break;
    asked.add(id);
    const { data } = await client.query(TARGETS, { id });
    for (const { node } of data?.statement?.bearsOn.edges ?? []) {
      const longer = [...node.path, ...way];
      const found = partFrom(topId, longer);
      if (found) return withoutLoops(found);
      ways.push(...tailsOf(longer).slice(0, node.path.length));
    }
  }
  return path;
}

function withoutLoops(way: Way): Way {
  const [first] = way;
  if (!first) return way;
  return [first, ...withoutLoops(way.slice(way.findLastIndex(({ id }) => id === first.id) + 1))];
}

/**
 * The way down from the debate's top. A statement's `path` starts at its nearest belief, which may be
 * nested in this debate or belong to another.
 */
export function useWay(topId: string, path: Way = NO_WAY): Way {
  const client = useClient();
  const direct = useMemo(() => partFrom(topId, path), [topId, path]);
  const [climbed, setClimbed] = useState(NO_WAY);
  useEffect(() => {
    if (direct || path.length === 0) return undefined;
    const control = new AbortController();
    void climb(client, topId, path, control.signal).then((way) => control.signal.aborted || setClimbed(way));
    return () => control.abort();
  }, [client, topId, path, direct]);
  return direct ?? (climbed.at(-1)?.id === path.at(-1)?.id ? climbed : NO_WAY);
}
