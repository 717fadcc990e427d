import { memo, type ReactNode, useEffect, useRef } from 'react';
import { Link } from 'wouter';
import { graphql, type ResultOf } from '../api/graphql.js';
import { reveal } from '../parts/reveal.js';
import { shortened, STANCE_WORDS, whole } from '../parts/words.js';
import { chosenBox, focusStatement, noteClick } from './focus.js';

export const MAP_NODE = graphql(`
  fragment MapNode on Statement {
    __typename
    id
    text
    title
    held
    strength
    below: reasons(first: 0) {
      totalCount
    }
    ... on Argument {
      lifecycle
    }
  }
`);

interface Props {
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
  const { node, stance, address, isChosen, isCrux, isOff, isCircular, isOpen, onOpen } = props;
  const box = useRef<HTMLDivElement>(null);
  useEffect(() => {
    if (isChosen) reveal(chosenBox());
  }, [isChosen]);
  const choose = (): void => {
    noteClick(box.current);
    if (isChosen) focusStatement();
  };
  const count = node.below.totalCount;
  const tags = [
    node.__typename === 'Argument' && node.lifecycle !== 'ACTIVE' && node.lifecycle.toLowerCase(),
    node.held && 'held',
    isOff && 'off',
    isCircular && 'circular',
  ].filter((tag) => tag !== false);
  return (
    <div ref={box} className={['node', isChosen && 'chosen', isOff && 'off'].filter(Boolean).join(' ')}>
      <Link href={address} aria-current={isChosen} onClick={choose}>
        {shortened(node)}
      </Link>
      <div className="row">
        {stance && <b className="toned">{STANCE_WORDS[stance]}</b>}
        <span className="muted">strength {whole(node.strength)}</span>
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
