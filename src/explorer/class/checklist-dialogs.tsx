import { X } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { useLocation } from 'wouter';
import { checklistAddress } from '../addresses.js';
import { graphql } from '../api/graphql.js';
import { useWrite } from '../api/hooks.js';
import { figureIn } from '../editing/rating.js';
import { type Closable, FormDialog } from '../parts/dialog.js';
import { Choices, type Fields, SelectField, TextField } from '../parts/forms.js';
import { Muted } from '../parts/states.js';
import { TopicPicker } from '../parts/topic-picker.js';
import { topicName } from '../parts/words.js';
import { useMay } from '../session/session.js';
import { LEAST_MARKS, type Requirement } from './requirements.js';

const SAVE = graphql(`
  mutation SaveChecklist($name: String!, $required: [RequirementInput!]!) {
    saveConceptBundle(name: $name, required: $required) {
      name
    }
  }
`);

/** It asks for the name, since the service has no list of them. */
export function OpenChecklistDialog({ onClose }: Closable): ReactNode {
  const [{ teach }, [, navigate]] = [useMay(), useLocation()];
  const open = (field: Fields): unknown =>
    field('name') ? navigate(checklistAddress(field('name'))) : 'Type its name first.';
  return (
    <FormDialog title="Open a checklist" submit="Open" onSubmit={open} onClose={onClose}>
      <p>A checklist names the topics that a pupil needs for something, such as a trip or an exam.</p>
      <TextField
        name="name"
        label="Name"
        hint={teach ? 'Type a new name to start one.' : 'Type it as your teacher gave it.'}
      />
    </FormDialog>
  );
}

function RequirementRow({
  requirement: { concept, minLevel, minConfidence },
  onRemove,
}: {
  requirement: Requirement;
  onRemove: () => void;
}): ReactNode {
  return (
    <Choices legend={topicName(concept)}>
      <div className="figured requirement">
        <SelectField
          name={`level ${concept.id}`}
          label="At least"
          options={LEAST_MARKS}
          defaultValue={minLevel}
        />
        <TextField
          name={`weight ${concept.id}`}
          label="Evidence, 0 to 1"
          placeholder="any"
          type="number"
          step="any"
          min={0}
          max={1}
          defaultValue={minConfidence ?? ''}
        />
        <button
          type="button"
          className="quiet"
          aria-label={`Remove ${topicName(concept)}`}
          onClick={onRemove}
        >
          <X aria-hidden />
        </button>
      </div>
    </Choices>
  );
}

export function ChecklistDialog({
  name,
  required,
  onClose,
}: Closable & { name: string; required: readonly Requirement[] }): ReactNode {
  const [write, [rows, setRows]] = [useWrite(), useState(required)];
  function save(field: Fields): unknown {
    // An empty one would call everybody ready.
    if (rows.length === 0) return 'Add a topic first.';
    return write(SAVE, {
      name,
      required: rows.map(({ concept: { id } }) => ({
        conceptId: id,
        minLevel: field(`level ${id}`) as Requirement['minLevel'],
        minConfidence: figureIn(field, `weight ${id}`),
      })),
    });
  }
  return (
    <FormDialog title={`What “${name}” needs`} submit="Save" onSubmit={save} onClose={onClose}>
      {rows.map((row) => (
        <RequirementRow
          key={row.concept.id}
          requirement={row}
          onRemove={() => setRows(rows.filter((each) => each !== row))}
        />
      ))}
      {rows.length > 0 && (
        <Muted>
          One quiz gives evidence of 0.3 at most, and harder work gives more. It fades with time, so a figure
          here asks for a recent result.
        </Muted>
      )}
      <TopicPicker
        label="Add a topic"
        exceptIds={rows.map(({ concept }) => concept.id)}
        onPick={(concept) => setRows([...rows, { concept, minLevel: 'VERIFIED', minConfidence: null }])}
      />
    </FormDialog>
  );
}
