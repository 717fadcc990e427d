import type { ReactNode } from 'react';
import { useLocation } from 'wouter';
import { debateAddress, questionAddress } from '../addresses.js';
import { graphql } from '../api/graphql.js';
import { useRetrySafeId, useWrite } from '../api/hooks.js';
import { type Closable, FormDialog } from '../parts/dialog.js';
import { TextField } from '../parts/forms.js';
import { useDraft } from '../session/drafts.js';

export const BELIEVE = graphql(`
  mutation Believe($input: BeliefInput!) {
    createBelief(input: $input) {
      id
    }
  }
`);

const ASK = graphql(`
  mutation Ask($id: ID!, $text: String!) {
    createDebateQuestion(id: $id, text: $text) {
      id
    }
  }
`);

export function NewDebateDialog({ onClose }: Closable): ReactNode {
  const [write, withId, [, navigate]] = [useWrite(), useRetrySafeId(), useLocation()];
  const [text, setText] = useDraft('debate');
  async function start(): Promise<string | undefined> {
    if (!text.trim()) return 'Write something first.';
    const input = withId({ text: text.trim() });
    await write(BELIEVE, { input });
    setText('');
    navigate(debateAddress(input.id));
    return undefined;
  }
  return (
    <FormDialog title="New debate" submit="Start the debate" onSubmit={start} onClose={onClose}>
      <TextField
        label="Claim"
        hint="One statement that can be true or false, such as “We should work a four-day week.”"
        rows={3}
        value={text}
        onText={setText}
      />
    </FormDialog>
  );
}

export function NewQuestionDialog({ onClose }: Closable): ReactNode {
  const [write, withId, [, navigate]] = [useWrite(), useRetrySafeId(), useLocation()];
  const [[text, setText], [options, setOptions]] = [useDraft('question'), useDraft('options')];
  async function ask(): Promise<string | undefined> {
    if (!text.trim()) return 'Write the question first.';
    const question = withId({ text: text.trim() });
    await write(ASK, question);
    for (const option of new Set(options.split('\n').map((line) => line.trim())))
      if (option) await write(BELIEVE, { input: withId({ text: option, questionId: question.id }) });
    for (const clear of [setText, setOptions]) clear('');
    navigate(questionAddress(question.id));
    return undefined;
  }
  return (
    <FormDialog title="New question" submit="Ask" onSubmit={ask} onClose={onClose}>
      <TextField
        label="Question"
        hint="Something to decide, such as “Where do we keep our notes?”"
        value={text}
        onText={setText}
      />
      <TextField
        label="Options, one a line"
        hint="Anyone in the team can add more later."
        rows={4}
        value={options}
        onText={setOptions}
      />
    </FormDialog>
  );
}
