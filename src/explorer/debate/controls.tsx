import type { ReactNode } from 'react';
import { graphql } from '../api/graphql.js';
import { useAction, useHasRole } from '../api/hooks.js';
import { onFields } from '../parts/forms.js';
import { Problem } from '../parts/states.js';

const VOTE = graphql(`
  mutation Vote($id: ID!, $direction: VoteDirection) {
    voteOnArgument(id: $id, direction: $direction) {
      id
    }
  }
`);
const HOLD = graphql(`
  mutation Hold($id: ID!, $held: Boolean!, $reason: String) {
    holdStatement(id: $id, held: $held, reason: $reason) {
      id
    }
  }
`);
const ADD_EVIDENCE = graphql(`
  mutation AddEvidence($id: ID!, $input: EvidenceInput!) {
    addEvidence(argumentId: $id, input: $input) {
      id
    }
  }
`);

export function Votes({
  id,
  up,
  down,
  mine,
}: {
  id: string;
  up: number;
  down: number;
  mine: string | null;
}): ReactNode {
  const action = useAction();
  const mayVote = useHasRole('contributor', 'moderator');
  if (!mayVote)
    return (
      <span>
        {up} up, {down} down
      </span>
    );
  return (
    <>
      {(['UP', 'DOWN'] as const).map((direction) => (
        <button
          key={direction}
          aria-pressed={mine === direction}
          onClick={() => void action.run(VOTE, { id, direction: mine === direction ? null : direction })}
        >
          {direction === 'UP' ? `▲ Up ${up}` : `▼ Down ${down}`}
        </button>
      ))}
      <Problem error={action.error} />
    </>
  );
}

export function Hold({
  id,
  held,
  holdReason,
}: {
  id: string;
  held: boolean;
  holdReason: string | null;
}): ReactNode {
  const action = useAction();
  const mayHold = useHasRole('moderator');
  const hold = onFields((field) =>
    action.run(HOLD, { id, held: true, reason: field('reason').trim() || null }),
  );
  return (
    <>
      {held && (
        <p>
          <b>Held.</b> {holdReason}
        </p>
      )}
      {mayHold && held && <button onClick={() => void action.run(HOLD, { id, held: false })}>Release</button>}
      {mayHold && !held && (
        <details>
          <summary>Hold it</summary>
          <form className="row" onSubmit={hold}>
            <label>
              Reason <input name="reason" />
            </label>
            <button>Hold</button>
          </form>
        </details>
      )}
      <Problem error={action.error} />
    </>
  );
}

export function AddEvidence({ id }: { id: string }): ReactNode {
  const action = useAction();
  const add = onFields(async (field, form) => {
    if (
      await action.run(ADD_EVIDENCE, {
        id,
        input: { title: field('title'), url: field('url').trim() || null },
      })
    )
      form.reset();
  });
  return (
    <details>
      <summary>Add evidence</summary>
      <form onSubmit={add}>
        <label className="block">
          Source <input name="title" required />
        </label>
        <label className="block">
          Address <input name="url" type="url" />
        </label>
        <Problem error={action.error} />
        <button className="primary" disabled={action.busy}>
          Add
        </button>
      </form>
    </details>
  );
}
