import type { ReactNode } from 'react';
import { Link } from 'wouter';
import { setParameters, useParameter, useParameters } from '../addresses.js';
import { graphql } from '../api/graphql.js';
import { useLiveQuery } from '../api/hooks.js';
import { SelectField } from '../parts/forms.js';
import { PAGE, Pager, useCursor } from '../parts/paging.js';
import { Card, Loaded, Muted } from '../parts/states.js';
import { type Level, LEVELS } from '../parts/verdict.js';
import { counted } from '../parts/words.js';
import { BeliefRows, LISTED } from './belief-row.js';

const ORDERS = {
  NEWEST: 'Newest',
  MOST_ARGUED: 'Most argued',
  MOST_CONTESTED: 'Most contested',
  HIGHEST_SCORE: 'Best supported',
  LOWEST_SCORE: 'Least supported',
};

const BELIEFS = graphql(
  `
    query Beliefs($orderBy: BeliefOrder!, $verdict: Verdict, $documentId: ID, $after: String) {
      beliefs(basis: STANDING, orderBy: $orderBy, verdict: $verdict, documentId: $documentId, after: $after) {
        totalCount
        pageInfo {
          ...Page
        }
        nodes {
          ...Listed
        }
      }
    }
  `,
  [LISTED, PAGE],
);

/** With an order or a filter, the home page is one list. */
export function useIsListed(): boolean {
  const parameters = useParameters();
  return ['order', 'verdict', 'document', 'after'].some((name) => parameters.get(name));
}

function useChoices(): { order?: keyof typeof ORDERS; verdict?: Level; documentId?: string } {
  const [order, verdict] = [useParameter('order'), useParameter('verdict')];
  return {
    order: (Object.keys(ORDERS) as (keyof typeof ORDERS)[]).find((each) => each === order),
    verdict: (Object.keys(LEVELS) as Level[]).find((each) => each === verdict),
    documentId: useParameter('document') || undefined,
  };
}

export function ListControls(): ReactNode {
  const [{ order, verdict = '' }, isListed] = [useChoices(), useIsListed()];
  const levels = Object.entries(LEVELS).map(([level, { name }]): [string, string] => [level, name]);
  return (
    <>
      <SelectField
        label="Order"
        value={order ?? (isListed ? 'NEWEST' : '')}
        options={{ '': 'Grouped', ...ORDERS }}
        onValue={(value) =>
          setParameters({ order: value, after: null, ...(!value && { verdict: null, document: null }) })
        }
      />
      <SelectField
        label="Verdict"
        value={verdict}
        options={[['', 'Any'], ...levels]}
        onValue={(value) => setParameters({ verdict: value, after: null })}
      />
    </>
  );
}

export function BeliefList(): ReactNode {
  const { order: orderBy = 'NEWEST', verdict, documentId } = useChoices();
  const result = useLiveQuery(BELIEFS, { orderBy, verdict, documentId, after: useCursor() });
  return (
    <Loaded result={result}>
      {({ beliefs: { totalCount, nodes, pageInfo } }) => (
        <Card
          title={counted(totalCount, 'debate') + (documentId ? ` from ${documentId}` : '')}
          actions={documentId && <Link href="/">All debates</Link>}
        >
          {totalCount === 0 && verdict && <Muted>None has this verdict.</Muted>}
          <BeliefRows beliefs={nodes} />
          <Pager {...pageInfo} />
        </Card>
      )}
    </Loaded>
  );
}
