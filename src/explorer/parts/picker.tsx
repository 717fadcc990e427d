import type { ReactNode } from 'react';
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
}

/** Searches, and lets one of the hits be chosen. */
export function Picker({ label, name, words, onWords, found }: PickerProps): ReactNode {
  return (
    <>
      <TextField label={label} type="search" value={words} onText={onWords} />
      <div role="status">{found?.length === 0 && <Muted>Nothing was found.</Muted>}</div>
      {found && found.length > 0 && (
        <fieldset className="picks" aria-label="What was found">
          {found.map(({ id, ...each }) => (
            <Choice key={id} type="radio" name={name} value={id} {...each} />
          ))}
        </fieldset>
      )}
    </>
  );
}
