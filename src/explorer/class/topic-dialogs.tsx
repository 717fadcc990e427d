import type { ReactNode } from 'react';
import { useLocation } from 'wouter';
import { pupilAddress, setParameters } from '../addresses.js';
import { graphql } from '../api/graphql.js';
import { useRetrySafeId, useWrite } from '../api/hooks.js';
import { type Closable, FormDialog } from '../parts/dialog.js';
import { type Fields, TextField } from '../parts/forms.js';
import { ActionMenu } from '../parts/menu.js';
import { useRevision } from '../session/drafts.js';
import { tell } from '../shell/toasts.js';
import { LinksDialog } from './links-dialog.js';

const CREATE = graphql(`
  mutation CreateTopic($input: ConceptInput!) {
    createConcept(input: $input) {
      id
    }
  }
`);
const UPDATE = graphql(`
  mutation UpdateTopic($id: ID!, $name: String!, $description: String) {
    updateConcept(id: $id, name: $name, description: $description) {
      id
    }
  }
`);
const DELETE = graphql(`
  mutation DeleteTopic($id: ID!) {
    deleteConcept(id: $id)
  }
`);

interface Topic {
  id: string;
  name: string;
  description: string | null;
}

export function NewTopicDialog({ onClose }: Closable): ReactNode {
  const [write, withId, [, navigate]] = [useWrite(), useRetrySafeId(), useLocation()];
  async function create(field: Fields): Promise<string | undefined> {
    if (!field('name')) return 'Give it a name first.';
    const input = withId({ name: field('name') });
    await write(CREATE, { input });
    tell(`“${input.name}” is added. It joins the grid with its first result.`, {
      name: 'Open it',
      run: () => navigate(pupilAddress(undefined, input.id)),
    });
    return undefined;
  }
  return (
    <FormDialog title="New topic" submit="Add" onSubmit={create} onClose={onClose}>
      <TextField name="name" label="Name" />
    </FormDialog>
  );
}

function EditDialog({ topic: { id, name, description }, onClose }: Closable & { topic: Topic }): ReactNode {
  const [write, [revised, setRevised, forget]] = [useWrite(), useRevision(description ?? '', 'topic', id)];
  function save(field: Fields): unknown {
    if (!field('name')) return 'Give it a name first.';
    return write(UPDATE, { id, name: field('name'), description: revised.trim() || null }).then(forget);
  }
  return (
    <FormDialog title="Edit the topic" submit="Save" onSubmit={save} onClose={onClose} onCancel={forget}>
      <TextField name="name" label="Name" defaultValue={name} />
      <TextField label="What it covers (optional)" rows={3} value={revised} onText={setRevised} />
    </FormDialog>
  );
}

export function TopicMenu({ topic }: { topic: Topic }): ReactNode {
  const write = useWrite();
  const remove = (): unknown => write(DELETE, { id: topic.id }).then(() => setParameters({ concept: null }));
  return (
    <ActionMenu
      label="Actions for this topic"
      actions={[
        { name: 'Edit…', dialog: (props) => <EditDialog topic={topic} {...props} /> },
        {
          name: 'Prerequisites and other links…',
          dialog: (props) => <LinksDialog topic={topic} {...props} />,
        },
        {
          name: 'Delete…',
          isDangerous: true,
          dialog: (props) => (
            <FormDialog
              title={`Delete “${topic.name}”?`}
              submit="Delete"
              isDangerous
              onSubmit={remove}
              {...props}
            >
              <p>Its links go with it. A topic that has results, or is on a checklist, cannot be deleted.</p>
            </FormDialog>
          ),
        },
      ]}
    />
  );
}
