import type { ReactNode } from 'react';
import { useLocation } from 'wouter';
import { pupilAddress, setParameters } from '../addresses.js';
import { graphql } from '../api/graphql.js';
import { useRetrySafeId, useWrite } from '../api/hooks.js';
import { type Closable, FormDialog } from '../parts/dialog.js';
import { Choice, Choices, type Fields, TextField } from '../parts/forms.js';
import { ActionMenu } from '../parts/menu.js';
import { TopicPicker } from '../parts/topic-picker.js';
import { tell } from '../shell/toasts.js';

const CREATE = graphql(`
  mutation CreateTopic($input: ConceptInput!) {
    createConcept(input: $input) {
      id
    }
  }
`);
const RENAME = graphql(`
  mutation RenameTopic($id: ID!, $name: String!) {
    updateConcept(id: $id, name: $name) {
      id
    }
  }
`);
const DELETE = graphql(`
  mutation DeleteTopic($id: ID!) {
    deleteConcept(id: $id)
  }
`);
const REQUIRE = graphql(`
  mutation Require($fromId: ID!, $toId: ID!) {
    linkConcepts(fromId: $fromId, toId: $toId, type: PREREQUISITE_OF) {
      id
    }
  }
`);
const UNREQUIRE = graphql(`
  mutation Unrequire($fromId: ID!, $toId: ID!) {
    unlinkConcepts(fromId: $fromId, toId: $toId, type: PREREQUISITE_OF) {
      id
    }
  }
`);

interface Named {
  id: string;
  name: string;
}

type Topic = Named & { prerequisites: { nodes: Named[] } };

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

function EditDialog({ topic, onClose }: Closable & { topic: Topic }): ReactNode {
  const write = useWrite();
  const { id: toId, name, prerequisites } = topic;
  const before = prerequisites.nodes.map(({ id }) => id);
  async function save(field: Fields): Promise<void> {
    const after = field.all('conceptId');
    if (field('name') !== name) await write(RENAME, { id: toId, name: field('name') });
    for (const fromId of before) if (!after.includes(fromId)) await write(UNREQUIRE, { fromId, toId });
    for (const fromId of after) if (!before.includes(fromId)) await write(REQUIRE, { fromId, toId });
  }
  return (
    <FormDialog title="Edit the topic" submit="Save" onSubmit={save} onClose={onClose}>
      <TextField name="name" label="Name" defaultValue={name} required />
      {before.length > 0 && (
        <Choices legend="It needs">
          {prerequisites.nodes.map((each) => (
            <Choice key={each.id} name="conceptId" value={each.id} label={each.name} defaultChecked />
          ))}
        </Choices>
      )}
      <TopicPicker label="Add a prerequisite" exceptIds={[toId, ...before]} />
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
        { name: 'Name and prerequisites…', dialog: (props) => <EditDialog topic={topic} {...props} /> },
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
              <p>Its links go with it. A topic that has results cannot be deleted.</p>
            </FormDialog>
          ),
        },
      ]}
    />
  );
}
