import { type ReactNode, useContext, useState } from 'react';
import { useQuery } from 'urql';
import { Link } from 'wouter';
import { debateAddress } from '../addresses.js';
import { graphql } from '../api/graphql.js';
import { useAction, useSettled } from '../api/hooks.js';
import { onFields } from '../parts/forms.js';
import { Empty, Problem } from '../parts/states.js';
import { shortened } from '../parts/words.js';
import { DebateContext } from './context.js';

const ARGUE = graphql(`
  mutation Argue($input: ArgumentInput!) {
    createArgument(input: $input) {
      id
    }
  }
`);
const SIMILAR = graphql(`
  query Similar($text: String!, $within: ID) {
    similarStatements(text: $text, within: $within) {
      statement {
        id
        text
      }
    }
  }
`);

const SHORTEST_TO_COMPARE = 12;
const LONGEST_TO_COMPARE = 1_000;

/** It never stands in the way: a statement that embeds closely may well say the opposite. */
function Similar({ text }: { text: string }): ReactNode {
  const { beliefId } = useContext(DebateContext);
  const [{ data, error }] = useQuery({
    query: SIMILAR,
    variables: { text: text.slice(0, LONGEST_TO_COMPARE), within: beliefId },
  });
  if (error) return <Empty>Similar statements cannot be looked for just now.</Empty>;
  if (!data?.similarStatements?.length) return null;
  return (
    <>
      <p>Has this been said?</p>
      <ul>
        {data.similarStatements.map(({ statement }) => (
          <li key={statement.id}>
            <Link href={debateAddress(beliefId, statement.id)}>{shortened(statement)}</Link>
          </li>
        ))}
      </ul>
    </>
  );
}

export function AddArgument({ toId, mayAddPremise }: { toId: string; mayAddPremise: boolean }): ReactNode {
  const action = useAction();
  const [text, setText] = useState('');
  const settled = useSettled(text);
  const post = onFields(async (field) => {
    const stance = field('stance') === 'OPPOSES' ? 'OPPOSES' : 'SUPPORTS';
    const premise = field('stance') === 'PREMISE';
    if (await action.run(ARGUE, { input: { toId, text, stance, premise } })) setText('');
  });
  return (
    <details>
      <summary>Add an argument</summary>
      <form onSubmit={post}>
        <label className="block">
          Your argument{' '}
          <textarea required rows={3} value={text} onChange={({ target }) => setText(target.value)} />
        </label>
        <div aria-live="polite">
          {text && settled.length >= SHORTEST_TO_COMPARE && <Similar text={settled} />}
        </div>
        <Problem error={action.error} />
        <div className="row">
          <label>
            <input type="radio" name="stance" value="SUPPORTS" required /> For
          </label>
          <label>
            <input type="radio" name="stance" value="OPPOSES" /> Against
          </label>
          {mayAddPremise && (
            <label>
              <input type="radio" name="stance" value="PREMISE" /> A premise that it needs
            </label>
          )}
          <button className="primary" disabled={action.busy}>
            Post
          </button>
        </div>
      </form>
    </details>
  );
}
