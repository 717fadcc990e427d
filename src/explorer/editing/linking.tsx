import type { ReactNode } from 'react';
import { useLocation } from 'wouter';
import { debateAddress } from '../addresses.js';
import { graphql } from '../api/graphql.js';
import { useWrite } from '../api/hooks.js';
import { type Closable, FormDialog } from '../parts/dialog.js';
import { Choice, type Fields } from '../parts/forms.js';
import { NOTHING_PICKED, StatementPicker } from '../parts/statement-picker.js';
import { shortened, SIDES, type Stance } from '../parts/words.js';
import { useMay } from '../session/session.js';
import { tell } from '../shell/toasts.js';

export const LINK = graphql(`
  mutation Link($fromId: ID!, $toId: ID!, $stance: Stance!, $premise: Boolean) {
    linkStatements(fromId: $fromId, toId: $toId, stance: $stance, premise: $premise) {
      id
    }
  }
`);

export const UNLINK = graphql(`
  mutation Unlink($fromId: ID!, $toId: ID!) {
    unlinkStatements(fromId: $fromId, toId: $toId) {
      id
    }
  }
`);

const MERGE = graphql(`
  mutation Merge($duplicateId: ID!, $intoId: ID!) {
    mergeStatements(duplicateId: $duplicateId, intoId: $intoId) {
      id
      path {
        id
      }
    }
  }
`);

interface ReuseProps extends Closable {
  target: { id: string; mayAddPremise: boolean };
  stance: Stance;
  /** What the viewer had begun to write. */
  words: string;
  onLinked: () => void;
}

export function ReuseDialog({ target, stance, words, onLinked, onClose }: ReuseProps): ReactNode {
  const [write, may] = [useWrite(), useMay()];
  function link(field: Fields): unknown {
    if (!field('statementId')) return NOTHING_PICKED;
    const premise = field('premise') ? true : undefined;
    return write(LINK, { fromId: field('statementId'), toId: target.id, stance, premise }).then(onLinked);
  }
  return (
    <FormDialog
      title={`Reuse a statement as a ${SIDES[stance]}`}
      submit="Use it here"
      onSubmit={link}
      onClose={onClose}
    >
      <StatementPicker exceptIds={[target.id]} words={words.slice(0, 200)} />
      {target.mayAddPremise && stance === 'SUPPORTS' && <Choice name="premise" label="It is a premise" />}
      <p className="muted">
        It brings its replies along.{' '}
        {!may.moderate && 'Its votes count here once a moderator has confirmed the link.'}
      </p>
    </FormDialog>
  );
}

interface MergeProps extends Closable {
  duplicate: { __typename: 'Belief' | 'Argument'; id: string; text: string };
}

export function MergeDialog({ duplicate: { __typename: kind, id, text }, onClose }: MergeProps): ReactNode {
  const [write, [, navigate]] = [useWrite(), useLocation()];
  async function merge(field: Fields): Promise<string | undefined> {
    if (!field('statementId')) return NOTHING_PICKED;
    const { mergeStatements: survivor } = await write(MERGE, {
      duplicateId: id,
      intoId: field('statementId'),
    });
    navigate(debateAddress(survivor.path[0]?.id ?? survivor.id, survivor.id));
    tell('The two are merged.');
    return undefined;
  }
  return (
    <FormDialog title="Merge into another" submit="Merge" isDangerous onSubmit={merge} onClose={onClose}>
      <p>
        “{shortened({ text })}” goes, and its replies, evidence and votes move to the one that you choose.
        This cannot be undone.
      </p>
      <StatementPicker kind={kind} exceptIds={[id]} words={text.slice(0, 200)} />
    </FormDialog>
  );
}
