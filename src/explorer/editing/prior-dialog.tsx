import type { ReactNode } from 'react';
import { useWrite } from '../api/hooks.js';
import { type Closable, FormDialog } from '../parts/dialog.js';
import { type Fields, TextField } from '../parts/forms.js';
import { USUAL_PRIOR } from '../scoring/prior.js';
import { tell } from '../shell/toasts.js';
import { UPDATE } from './editing.js';
import { figureIn } from './rating.js';

export function PriorDialog({
  belief: { id, prior },
  onClose,
}: Closable & { belief: { id: string; prior: number } }): ReactNode {
  const write = useWrite();
  async function save(field: Fields): Promise<void> {
    const figure = figureIn(field, 'prior');
    await write(UPDATE, { id, input: { prior: figure } });
    // The verdict stays as it is, so nothing else in sight would show that this worked.
    tell(`Its strength now starts at ${figure ?? USUAL_PRIOR}.`);
  }
  return (
    <FormDialog title="Starting strength" submit="Save" onSubmit={save} onClose={onClose}>
      <p>This moves the strength under “How this is scored”. It does not change the verdict.</p>
      <TextField
        name="prior"
        label="How likely is it before any reason, from 0 to 100?"
        hint={`Leave it empty for the usual ${USUAL_PRIOR}.`}
        type="number"
        step="any"
        min={0}
        max={100}
        defaultValue={prior === USUAL_PRIOR ? '' : prior}
      />
    </FormDialog>
  );
}
