import type { ReactNode } from 'react';
import { graphql } from '../api/graphql.js';
import { useWrite } from '../api/hooks.js';
import { type Closable, FormDialog } from '../parts/dialog.js';
import { tell } from '../shell/toasts.js';

const RECALCULATE = graphql(`
  mutation Recalculate($id: ID!) {
    recalculateBelief(id: $id) {
      id
    }
  }
`);

export function RecalculateDialog({ id, onClose }: Closable & { id: string }): ReactNode {
  const write = useWrite();
  const recalculate = (): unknown =>
    write(RECALCULATE, { id }).then(() => tell('Its scores are up to date.'));
  return (
    <FormDialog title="Recalculate its scores?" submit="Recalculate" onSubmit={recalculate} onClose={onClose}>
      <p>
        Scores follow every change by themselves. This is needed only after someone has edited the database by
        hand.
      </p>
    </FormDialog>
  );
}
