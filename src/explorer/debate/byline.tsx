import type { ReactNode } from 'react';
import { Link } from 'wouter';
import { pupilAddress } from '../addresses.js';
import { graphql, type ResultOf } from '../api/graphql.js';
import { dayOf, nameOf } from '../parts/words.js';

export const BYLINE = graphql(`
  fragment Byline on Statement {
    createdAt
    author {
      id
      name
    }
    concepts {
      id
      name
    }
  }
`);

export function Byline({
  statement,
  children,
}: {
  statement: ResultOf<typeof BYLINE>;
  children?: ReactNode;
}): ReactNode {
  const { author, createdAt, concepts } = statement;
  return (
    <p className="facts">
      {children}
      {author && <span>by {nameOf(author)}</span>}
      <span>{dayOf(createdAt)}</span>
      {concepts.map(({ id, name }) => (
        <Link key={id} className="tag" href={pupilAddress(undefined, id)}>
          {name}
        </Link>
      ))}
    </p>
  );
}
