import { type ReactNode, useState } from 'react';
import { useClient } from 'urql';
import { useLocation } from 'wouter';
import { graphql } from '../api/graphql.js';
import { useRetrySafeId, useWrite } from '../api/hooks.js';
import { BELIEVE } from '../home/new-dialogs.js';
import { type Closable, FormDialog } from '../parts/dialog.js';
import { Choice, Choices, type Fields, TextField } from '../parts/forms.js';
import { NOTHING_PICKED, StatementPicker } from '../parts/statement-picker.js';
import { shortened, whole } from '../parts/words.js';
import { useDraft, useRevision } from '../session/drafts.js';
import { useSession } from '../session/session.js';
import type { QuestionFields } from './fields.js';

const OPTION_IDS = graphql(`
  query OptionIds($id: ID!) {
    debateQuestion(id: $id) {
      options {
        id
      }
    }
  }
`);
const UPDATE = graphql(`
  mutation UpdateQuestion($id: ID!, $text: String, $optionIds: [ID!]) {
    updateDebateQuestion(id: $id, text: $text, optionIds: $optionIds) {
      id
    }
  }
`);
const DELETE = graphql(`
  mutation DeleteQuestion($id: ID!) {
    deleteDebateQuestion(id: $id)
  }
`);
const DECIDE = graphql(`
  mutation Decide($id: ID!, $chosenId: ID, $rationale: String!) {
    recordDecision(questionId: $id, chosenId: $chosenId, rationale: $rationale) {
      id
    }
  }
`);

type Props = Closable & { question: QuestionFields };

/** The service takes the whole list. It is read just before, or an option that a colleague has just added would be dropped. */
export function useOptionEditor(id: string): (edit: (ids: string[]) => string[]) => Promise<unknown> {
  const [client, write] = [useClient(), useWrite()];
  return async (edit) => {
    const { data, error } = await client.query(OPTION_IDS, { id });
    if (error) throw error;
    const ids = data?.debateQuestion?.options.map((option) => option.id) ?? [];
    return write(UPDATE, { id, optionIds: [...new Set(edit(ids))] });
  };
}

export function AddOptionDialog({ question, onClose }: Props): ReactNode {
  const [write, withId, [text, setText]] = [useWrite(), useRetrySafeId(), useDraft('option', question.id)];
  function add(): unknown {
    if (!text.trim()) return 'Write something first.';
    return write(BELIEVE, { input: withId({ text: text.trim(), questionId: question.id }) }).then(() =>
      setText(''),
    );
  }
  return (
    <FormDialog title="Add an option" submit="Add" onSubmit={add} onClose={onClose}>
      <TextField label="Option" rows={2} value={text} onText={setText} />
    </FormDialog>
  );
}

export function ExistingOptionDialog({ question, onClose }: Props): ReactNode {
  const editOptions = useOptionEditor(question.id);
  const add = (field: Fields): unknown =>
    field('statementId') ? editOptions((ids) => [...ids, field('statementId')]) : NOTHING_PICKED;
  return (
    <FormDialog title="Add a debate as an option" submit="Add" onSubmit={add} onClose={onClose}>
      <StatementPicker kind="Belief" exceptIds={question.options.map(({ id }) => id)} />
    </FormDialog>
  );
}

export function RewordDialog({ question: { id, text }, onClose }: Props): ReactNode {
  const [write, [revised, setRevised, forget]] = [useWrite(), useRevision(text, 'reword', id)];
  const save = (): unknown =>
    revised.trim() ? write(UPDATE, { id, text: revised.trim() }).then(forget) : 'Write something first.';
  return (
    <FormDialog title="Edit the question" submit="Save" onSubmit={save} onClose={onClose} onCancel={forget}>
      <TextField label="Question" rows={3} value={revised} onText={setRevised} />
    </FormDialog>
  );
}

export function DeleteDialog({ question: { id }, onClose }: Props): ReactNode {
  const [write, [, navigate]] = [useWrite(), useLocation()];
  const remove = (): unknown => write(DELETE, { id }).then(() => navigate('/'));
  return (
    <FormDialog
      title="Delete this question?"
      submit="Delete for good"
      isDangerous
      onSubmit={remove}
      onClose={onClose}
    >
      <p>Its decisions go with it, and this cannot be undone. Its options stay as debates.</p>
    </FormDialog>
  );
}

/** No id is blank. */
const NO_OPTION = '';

export function DecideDialog({ question, onClose }: Props): ReactNode {
  const [write, { viewer }, [rationale, setRationale]] = [
    useWrite(),
    useSession(),
    useDraft('decision', question.id),
  ];
  const { id, options, leader, decisions } = question;
  const [knownId] = useState(decisions[0]?.id);
  async function decide(field: Fields): Promise<string | undefined> {
    if (field.all('chosen').length === 0) return 'Choose an option first.';
    if (!field('rationale')) return 'Say why, for those who read this later.';
    const [latest, chosenId] = [decisions[0], field('chosen') || undefined];
    // A decision takes no id. If an earlier try was stored and its answer lost, the page has it by now.
    const isStored =
      latest?.id !== knownId &&
      latest?.by?.id === viewer?.id &&
      latest?.chosen?.id === chosenId &&
      latest?.rationale === rationale.trim();
    if (!isStored) await write(DECIDE, { id, chosenId, rationale: rationale.trim() });
    setRationale('');
    return undefined;
  }
  return (
    <FormDialog title="Record a decision" submit="Record it" onSubmit={decide} onClose={onClose}>
      <Choices legend="What do you choose?">
        {options
          .filter(({ held }) => !held)
          .map((option) => (
            <Choice
              key={option.id}
              type="radio"
              name="chosen"
              value={option.id}
              label={shortened(option, 160)}
              hint={
                option.verdict.level &&
                `${whole(option.verdict.standing)} of 100${option.id === leader?.id ? ', and leads' : ''}`
              }
            />
          ))}
        <Choice type="radio" name="chosen" value={NO_OPTION} label="None of these" />
      </Choices>
      <TextField
        name="rationale"
        label="Why?"
        hint="The decision keeps today’s report. It is flagged if its reasons stop holding."
        rows={3}
        value={rationale}
        onText={setRationale}
      />
    </FormDialog>
  );
}
