import { Plus, X } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import type { ResultOf } from '../api/graphql.js';
import { useWrite } from '../api/hooks.js';
import { type Closable, FormDialog } from '../parts/dialog.js';
import { Choices, type Fields, TextField } from '../parts/forms.js';
import type { CIRCUMSTANCES } from '../debate/circumstances.js';
import { UPDATE } from './editing.js';
import { figureIn } from './rating.js';

type Pair = [words: string, figure: number];

interface PairsProps {
  /** The form's fields are this and `${name}Figure`. */
  name: string;
  label: string;
  figure: { label: string; min: number; max: number; usual: number };
  pairs: Pair[];
}

/** A list of things that each have a figure. */
function Pairs({ name, label, figure: { usual, ...figure }, pairs }: PairsProps): ReactNode {
  const [rows, setRows] = useState(() => pairs.map((pair, key) => ({ key, pair })));
  const add = (): void => setRows([...rows, { key: (rows.at(-1)?.key ?? -1) + 1, pair: ['', usual] }]);
  return (
    <>
      {rows.map(({ key, pair: [words, value] }) => (
        <div key={key} className="figured">
          <TextField name={name} label={label} defaultValue={words} autoFocus={words === ''} />
          <TextField
            name={`${name}Figure`}
            type="number"
            step="any"
            defaultValue={value}
            required
            {...figure}
          />
          <button
            type="button"
            className="quiet"
            aria-label={`Remove this ${name}`}
            onClick={() => setRows(rows.filter((row) => row.key !== key))}
          >
            <X aria-hidden />
          </button>
        </div>
      ))}
      <p>
        <button type="button" onClick={add}>
          <Plus aria-hidden /> Add a {name}
        </button>
      </p>
    </>
  );
}

function pairsIn(field: Fields, name: string): Pair[] {
  const figures = field.all(`${name}Figure`);
  return field.all(name).flatMap((words, place): Pair[] => (words ? [[words, Number(figures[place])]] : []));
}

export function CircumstancesDialog({
  argument,
  onClose,
}: Closable & { argument: ResultOf<typeof CIRCUMSTANCES> & { id: string } }): ReactNode {
  const write = useWrite();
  const save = (field: Fields): unknown =>
    write(UPDATE, {
      id: argument.id,
      input: {
        conditions: pairsIn(field, 'condition').map(([text, validity]) => ({ text, validity })),
        otherwiseValidity: figureIn(field, 'otherwise'),
        stakeholderImpacts: pairsIn(field, 'stakeholder').map(([stakeholder, magnitude]) => ({
          stakeholder,
          magnitude,
        })),
        fallacies: field('fallacies')
          .split('\n')
          .map((name) => name.trim())
          .filter(Boolean),
      },
    });
  return (
    <FormDialog title="Conditions and stakeholders" submit="Save" onSubmit={save} onClose={onClose}>
      <Choices legend="What it depends on">
        <Pairs
          name="condition"
          label="Condition"
          figure={{ label: 'Valid if so, %', min: 0, max: 100, usual: 100 }}
          pairs={argument.conditions.map(({ text, validity }) => [text, validity])}
        />
        <TextField
          name="otherwise"
          label="Valid if none holds, % (optional)"
          type="number"
          step="any"
          min={0}
          max={100}
          defaultValue={argument.otherwiseValidity ?? ''}
        />
      </Choices>
      <Choices legend="Who gains and who loses">
        <Pairs
          name="stakeholder"
          label="Who"
          figure={{ label: 'Gain, −10 to 10', min: -10, max: 10, usual: 5 }}
          pairs={argument.stakeholderImpacts.map(({ stakeholder, magnitude }) => [stakeholder, magnitude])}
        />
      </Choices>
      <Choices legend="Flaws">
        <TextField
          name="fallacies"
          label="Fallacies that it commits, one a line"
          rows={2}
          defaultValue={argument.fallacies.join('\n')}
        />
      </Choices>
    </FormDialog>
  );
}
