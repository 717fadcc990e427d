import { createContext, useContext } from 'react';
import { debateAddress } from '../addresses.js';
import { graphql, type ResultOf } from '../api/graphql.js';
import { SUMMARY } from './summary.js';
import type { Scenario } from './scenario.js';

export const OUTCOME = graphql(
  `
    fragment Outcome on ScenarioOutcome {
      standing
      strength
      conclusionScore
      removedIds
      verdict {
        ...Summary
      }
      moved(first: 10000) {
        statement {
          id
        }
        standing
        strength
        weightedScore
        lifecycle
        reasonRank
        factors {
          evidenceSupport
          resistance
          networkPosition
          expertConsensus
        }
      }
    }
  `,
  [SUMMARY],
);

type Outcome = ResultOf<typeof OUTCOME>;

/** What all parts of a debate's page share. */
interface DebateState {
  topId: string;
  chosenId: string;
  scenario: Scenario;
  /** Set once a what-if has been worked out. */
  outcome?: Outcome;
  moved: ReadonlyMap<string, Outcome['moved'][number]>;
  removedIds: ReadonlySet<string>;
}

export const DebateContext = createContext<DebateState | undefined>(undefined);

export function useDebate(): DebateState & {
  /** The address of a statement in this debate, under the same what-if. */
  addressOf: (id: string) => string;
  /** Undefined if the what-if takes it away. */
  standingOf: (statement: { id: string; standing: number }) => number | undefined;
} {
  const state = useContext(DebateContext);
  if (!state) throw new Error('This belongs on the page of a debate');
  const { topId, scenario, moved, removedIds } = state;
  return {
    ...state,
    addressOf: (id) => debateAddress(topId, id, scenario.parameters),
    standingOf: ({ id, standing }) =>
      removedIds.has(id) ? undefined : (moved.get(id)?.standing ?? standing),
  };
}
