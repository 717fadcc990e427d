import { memo, type ReactNode, useEffect, useRef } from 'react';
import { Link } from 'wouter';
import { graphql, type ResultOf } from '../api/graphql.js';
import { reveal } from '../parts/reveal.js';
import { shortened, STANCE_WORDS, whole } from '../parts/words.js';
import { chosenBox, focusStatement, noteClick } from './focus.js';
import { type LinkFlags, LinkTags } from './link-marks.js';

export const MAP_NODE = graphql(`
  fragment MapNode on Statement {
    __typename
    id
    text
    title
    held
    standing
    below: reasons(first: 0) {
      totalCount
    }
    ... on Argument {
      lifecycle
    }
  }
`);

/** Only the statuses that bear on a standing. The others belong to ReasonRank, and would read as a second verdict. */
const STATUS_TAGS: Record<string, string | undefined> = {
  OUTDATED: 'out of date',
  CONDITIONAL: 'has conditions',
};

interface Props extends LinkFlags {
  node: ResultOf<typeof MAP_NODE>;
  stance?: keyof typeof STANCE_WORDS;
  address: string;
  isChosen: boolean;
  isCrux: boolean;
  isOff: boolean;
  isCircular: boolean;
  isOpen: boolean;
  onOpen: (isOpen: boolean) => void;
}

/** One box of the map. Its props are plain, so that choosing a statement draws two boxes and not hundreds. */
export const MapNode = memo(function MapNode(props: Props): ReactNode {
  const { node, stance, premise, unconfirmed, address, isChosen, isCrux, isOff, isCircular, isOpen, onOpen } =
    props;
  const box = useRef<HTMLDivElement>(null);
  useEffect(() => {
    if (isChosen) reveal(chosenBox());
  }, [isChosen]);
  const choose = (): void => {
    noteClick(box.current);
    if (isChosen) focusStatement();
  };
  const count = node.below.totalCount;
  const isUnargued = node.__typename === 'Belief' && !stance && count === 0;
  const tags = [
    node.__typename === 'Argument' && STATUS_TAGS[node.lifecycle],
    node.held && 'held',
    isOff && 'off',
    isCircular && 'circular',
  ].filter((tag) => typeof tag === 'string');
  return (
    <div ref={box} className={['node', isChosen && 'chosen', isOff && 'off'].filter(Boolean).join(' ')}>
      <Link href={address} aria-current={isChosen} onClick={choose}>
        {shortened(node)}
      </Link>
      <div className="row">
        {stance && <b className="toned">{STANCE_WORDS[stance]}</b>}
        <span className="muted">{isUnargued ? 'no reasons yet' : `standing ${whole(node.standing)}`}</span>
        <LinkTags premise={premise} unconfirmed={unconfirmed} />
        {isCrux && <span className="tag crux">◆ crux</span>}
        {tags.map((tag) => (
          <span key={tag} className="tag">
            {tag}
          </span>
        ))}
        {count > 0 && !isCircular && (
          <button
            aria-expanded={isOpen}
            aria-label={`${count} beneath: ${shortened(node, 40)}`}
            onClick={() => onOpen(!isOpen)}
          >
            {count} {isOpen ? '◂' : '▸'}
          </button>
        )}
      </div>
    </div>
  );
});
