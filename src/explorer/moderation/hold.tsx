import type { ReactNode } from 'react';
import { graphql } from '../api/graphql.js';
import { useWrite } from '../api/hooks.js';
import { type Closable, FormDialog } from '../parts/dialog.js';
import { Choice, type Fields, TextField } from '../parts/forms.js';
import { keepFocusOnPage } from '../parts/states.js';
import { useDraft } from '../session/drafts.js';
import { useMay } from '../session/session.js';
import { attempt } from '../shell/toasts.js';

const HOLD = graphql(`
  mutation Hold($id: ID!, $reason: String, $beneath: Boolean) {
    holdStatement(id: $id, held: true, reason: $reason, beneath: $beneath) {
      id
    }
  }
`);

export const RELEASE = graphql(`
  mutation Release($id: ID!) {
    holdStatement(id: $id, held: false) {
      id
    }
  }
`);

interface HoldProps extends Closable {
  statement: { __typename: string; id: string; held: boolean; replies: { totalCount: number } };
}

export function HoldDialog({
  statement: { __typename: kind, id, held, replies },
  onClose,
}: HoldProps): ReactNode {
  const [write, [reason, setReason]] = [useWrite(), useDraft('hold', id)];
  const forget = (): void => setReason('');
  const hold = (field: Fields): unknown =>
    write(HOLD, { id, reason: reason.trim() || null, beneath: Boolean(field('beneath')) }).then(forget);
  return (
    <FormDialog title="Hold it" submit="Hold" onSubmit={hold} onClose={onClose} onCancel={forget}>
      <p>Until it is released, it counts in no score, and only its author and moderators see it.</p>
      <TextField
        label="Reason (optional)"
        hint="Its author sees this. After a release, anyone can read it under “Changes”."
        value={reason}
        onText={setReason}
      />
      {replies.totalCount > 0 && (
        <Choice
          name="beneath"
          label={kind === 'Belief' ? 'Hold the whole debate' : 'Hold its replies too'}
          hint="Otherwise anyone can still find the arguments beneath it by searching. Those that another debate uses stay public."
          defaultChecked={kind === 'Belief' || held}
        />
      )}
    </FormDialog>
  );
}

export function ReleaseButton({ id }: { id: string }): ReactNode {
  const write = useWrite();
  return (
    useMay().moderate && (
      <button onClick={() => attempt(() => write(RELEASE, { id }).then(keepFocusOnPage))}>Release</button>
    )
  );
}

export function HeldNote({
  id,
  held,
  holdReason,
}: {
  id: string;
  held: boolean;
  holdReason: string | null;
}): ReactNode {
  if (!held) return null;
  return (
    <div className="warning line">
      <p>
        <b>Held.</b> Only its author and moderators see it. {holdReason}
      </p>
      <ReleaseButton id={id} />
    </div>
  );
}
