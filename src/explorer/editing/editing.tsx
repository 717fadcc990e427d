import { type ReactNode, useState } from 'react';
import { graphql } from '../api/graphql.js';
import { useWrite } from '../api/hooks.js';
import { type Closable, FormDialog } from '../parts/dialog.js';
import { Choice, Choices, type Fields, TextField } from '../parts/forms.js';
import { TopicPicker } from '../parts/topic-picker.js';
import { useRevision } from '../session/drafts.js';

export const UPDATE = graphql(`
  mutation Update($id: ID!, $input: StatementChanges!) {
    updateStatement(id: $id, input: $input) {
      id
    }
  }
`);

export const TAKEN_UP =
  'Others have taken this up, so only a moderator can change its words or delete it now.';

interface Props extends Closable {
  statement: {
    id: string;
    text: string;
    title: string | null;
    viewerCanEdit: boolean;
    concepts: { id: string; name: string }[];
  };
}

export function EditDialog({ statement: { id, text, title, viewerCanEdit }, onClose }: Props): ReactNode {
  const write = useWrite();
  const [revised, setRevised, forget] = useRevision(text, 'edit', id);
  // If a vote comes while this is open, what was typed must stay in sight.
  const [mayReword] = useState(viewerCanEdit);
  async function save(field: Fields): Promise<string | undefined> {
    if (!revised.trim()) return 'Write something first.';
    // A text that was not touched is not sent, so that it keeps its receipt and its line ends.
    const isSame = !mayReword || revised === text;
    await write(UPDATE, {
      id,
      input: { title: field('title') || null, text: isSame ? undefined : revised.trim() },
    });
    forget();
    return undefined;
  }
  return (
    <FormDialog title="Edit" submit="Save" onSubmit={save} onClose={onClose} onCancel={forget}>
      {mayReword && <TextField label="Text" rows={5} value={revised} onText={setRevised} />}
      {!viewerCanEdit && <p className="warning">{TAKEN_UP}</p>}
      <TextField name="title" label="Short title (optional)" defaultValue={title ?? ''} />
    </FormDialog>
  );
}

export function TopicsDialog({ statement: { id, concepts }, onClose }: Props): ReactNode {
  const write = useWrite();
  return (
    <FormDialog
      title="Topics"
      submit="Save"
      onSubmit={(field) => write(UPDATE, { id, input: { conceptIds: field.all('conceptId') } })}
      onClose={onClose}
    >
      <p className="muted">
        People who have shown that they understand a debate’s topics can let their votes count for more.
      </p>
      {concepts.length > 0 && (
        <Choices legend="It is about">
          {concepts.map((concept) => (
            <Choice
              key={concept.id}
              name="conceptId"
              value={concept.id}
              label={concept.name}
              defaultChecked
            />
          ))}
        </Choices>
      )}
      <TopicPicker label="Add a topic" exceptIds={concepts.map((concept) => concept.id)} />
    </FormDialog>
  );
}
