import { Plus } from 'lucide-react';
import { type ReactNode, useEffect, useRef, useState } from 'react';
import { useLocation } from 'wouter';
import { graphql } from '../api/graphql.js';
import { useLiveQuery, useRetrySafeId, useSettled, useWrite } from '../api/hooks.js';
import { DialogButton } from '../parts/dialog.js';
import { Choice, type Fields, Form, TextField } from '../parts/forms.js';
import { SIDES, type Stance } from '../parts/words.js';
import { useDraft } from '../session/drafts.js';
import { tell } from '../shell/toasts.js';
import { ReuseDialog } from '../editing/linking.js';
import { useDebate } from './context.js';
import { ReasonLink } from './reason-link.js';
import { NAMED } from './summary.js';

const ARGUE = graphql(`
  mutation Argue($input: ArgumentInput!) {
    createArgument(input: $input) {
      id
    }
  }
`);

const SIMILAR = graphql(
  `
    query Similar($text: String!, $within: ID) {
      similarStatements(text: $text, within: $within, first: 3) {
        statement {
          ...Named
        }
      }
    }
  `,
  [NAMED],
);

const SHORTEST_TO_COMPARE = 12;
const LONGEST_TO_COMPARE = 1_000;

/** The statement that a reason is given for or against. */
export interface Target {
  id: string;
  mayAddPremise: boolean;
}

/** It never stands in the way: a statement that embeds closely may well say the opposite, and the model may be absent. */
function Similar({ text }: { text: string }): ReactNode {
  const settled = useSettled(text).slice(0, LONGEST_TO_COMPARE);
  const { data } = useLiveQuery(
    SIMILAR,
    { text: settled, within: useDebate().topId },
    { pause: settled.trim().length < SHORTEST_TO_COMPARE, keepsLast: true },
  );
  const hits = data?.similarStatements ?? [];
  return (
    <div aria-live="polite">
      {hits.length > 0 && (
        <div className="hint">
          Has this been said?
          <ul>
            {hits.map(({ statement }) => (
              <li key={statement.id}>
                <ReasonLink to={statement} />
              </li>
            ))}
          </ul>
        </div>
      )}
    </div>
  );
}

interface EditorProps {
  target: Target;
  stance: Stance;
  text: string;
  onText: (text: string) => void;
  hasFocus: boolean;
  onClose: () => void;
}

function Editor({ target, stance, text, onText, hasFocus, onClose }: EditorProps): ReactNode {
  const [write, withId, { addressOf }, [, navigate]] = [
    useWrite(),
    useRetrySafeId(),
    useDebate(),
    useLocation(),
  ];
  const [isPosting, setPosting] = useState(false);
  async function post(field: Fields): Promise<string | undefined> {
    if (!text.trim()) return 'Write something first.';
    const input = withId({ toId: target.id, text: text.trim(), stance, premise: Boolean(field('premise')) });
    // What was typed meanwhile would go with the draft.
    setPosting(true);
    await write(ARGUE, { input }).finally(() => setPosting(false));
    tell(`Your ${SIDES[stance]} is posted.`, { name: 'Open it', run: () => navigate(addressOf(input.id)) });
    return undefined;
  }
  const buttons = (
    <>
      <button className="primary">Post</button>
      <button type="button" onClick={onClose}>
        Discard
      </button>
      <DialogButton
        className="link"
        dialog={(props) => (
          <ReuseDialog target={target} stance={stance} words={text} onLinked={onClose} {...props} />
        )}
      >
        Reuse a statement…
      </DialogButton>
    </>
  );
  return (
    <Form className="card composer" onSubmit={post} onDone={onClose} buttons={buttons}>
      <TextField
        label={`Your ${SIDES[stance]}`}
        rows={3}
        value={text}
        onText={onText}
        autoFocus={hasFocus}
        readOnly={isPosting}
      />
      {target.mayAddPremise && stance === 'SUPPORTS' && (
        <Choice name="premise" label="It is a premise" hint="The argument needs it, and falls if it falls." />
      )}
      <Similar text={text} />
    </Form>
  );
}

/** Each side has its own, so a reason cannot land on the wrong one. It is open wherever a draft was left. */
export function Composer({ target, stance }: { target: Target; stance: Stance }): ReactNode {
  const [text, setText] = useDraft('reason', target.id, stance);
  const [state, setState] = useState<'untouched' | 'resumed' | 'opened' | 'closed'>(
    text ? 'resumed' : 'untouched',
  );
  const button = useRef<HTMLButtonElement>(null);
  useEffect(() => {
    if (state === 'closed') button.current?.focus();
  }, [state]);
  function close(): void {
    setText('');
    setState('closed');
  }
  if (state === 'opened' || state === 'resumed')
    return (
      <Editor {...{ target, stance, text }} onText={setText} hasFocus={state === 'opened'} onClose={close} />
    );
  return (
    <button ref={button} className="add" onClick={() => setState('opened')}>
      <Plus aria-hidden /> Add a {SIDES[stance]}
    </button>
  );
}
