import { Plus } from 'lucide-react';
import { type ReactNode, useId } from 'react';
import { Choice, TextField } from './forms.js';
import { Muted } from './states.js';

interface PickerProps {
  label: string;
  /** The form's field, which gets the chosen id. */
  name: string;
  words: string;
  onWords: (words: string) => void;
  /** Undefined until something has been looked for. */
  found?: readonly { id: string; label: string; hint?: string }[];
  /** Makes each hit a button, for a form that takes several. */
  onPick?: (hit: { id: string; label: string }) => void;
}

/** Searches, and lets one of the hits be chosen. */
export function Picker({ label, name, words, onWords, found, onPick }: PickerProps): ReactNode {
  const searchId = useId();
  function pick(hit: { id: string; label: string }): void {
    onPick?.(hit);
    // The button goes once its hit is taken, and the focus must not go with it.
    document.querySelector<HTMLElement>(`[data-search="${searchId}"]`)?.focus();
  }
  return (
    <>
      <TextField label={label} type="search" data-search={searchId} value={words} onText={onWords} />
      <div role="status">{found?.length === 0 && <Muted>Nothing was found.</Muted>}</div>
      {found && found.length > 0 && (
        <fieldset className="picks" aria-label="What was found">
          {found.map(({ id, ...each }) =>
            onPick ? (
              <button key={id} type="button" className="quiet" onClick={() => pick({ id, ...each })}>
                <Plus aria-hidden /> {each.label}
              </button>
            ) : (
              <Choice key={id} type="radio" name={name} value={id} {...each} />
            ),
          )}
        </fieldset>
      )}
    </>
  );
}
