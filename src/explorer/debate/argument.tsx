import type { ReactNode } from 'react';
import { Link } from 'wouter';
import { addressOf } from '../addresses.js';
import { graphql, type ResultOf } from '../api/graphql.js';
import { useHasRole } from '../api/hooks.js';
import { Empty } from '../parts/states.js';
import { whole } from '../parts/words.js';
import { AddEvidence } from './controls.js';
import { Assume } from './what-if.js';

export const ARGUMENT_DETAILS = graphql(`
  fragment ArgumentDetails on Argument {
    id
    conditions {
      text
    }
    receipt {
      hash
      status
    }
    evidence(first: 50) {
      totalCount
      nodes {
        id
        title
        url
        quality
        verified
        disputed
        repeated
      }
    }
  }
`);

type Details = ResultOf<typeof ARGUMENT_DETAILS>;

/** Only a web address becomes a link. Any other, such as one written into the database by hand, stays text. */
function Source({ title, url }: { title: string; url: string | null }): ReactNode {
  if (url && /^https?:\/\//i.test(url))
    return (
      <a href={url} rel="noreferrer nofollow ugc">
        {title}
      </a>
    );
  return url ? `${title} (${url})` : title;
}

export function ArgumentDetails({ argument }: { argument: Details }): ReactNode {
  const { id, conditions, receipt, evidence } = argument;
  const mayAdd = useHasRole('contributor', 'moderator');
  return (
    <>
      {conditions.map(({ text }, place) => (
        <Assume key={place} condition={text} />
      ))}
      {receipt && (
        <p>
          <Link href={addressOf('/receipt', { hash: receipt.hash })}>
            It came with a receipt: {receipt.status}
          </Link>
        </p>
      )}
      <h3>Evidence</h3>
      {evidence.totalCount === 0 && <Empty>It cites nothing.</Empty>}
      <ul className="plain">
        {evidence.nodes.map((item) => (
          <li key={item.id}>
            <Source {...item} />{' '}
            <span className="muted">
              {item.repeated
                ? 'repeats an earlier source, so it does not count'
                : `quality ${whole(item.quality)}, ${item.verified} verified, ${item.disputed} disputed`}
            </span>
          </li>
        ))}
      </ul>
      {evidence.totalCount > evidence.nodes.length && (
        <Empty>And {evidence.totalCount - evidence.nodes.length} more.</Empty>
      )}
      {mayAdd && <AddEvidence id={id} />}
    </>
  );
}
