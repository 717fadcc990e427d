import type { FormEvent, ReactNode } from 'react';

/** A form's submit handler, which gets its fields as text. */
export function onFields(
  use: (field: (name: string) => string, form: HTMLFormElement) => unknown,
): (event: FormEvent<HTMLFormElement>) => void {
  return (event) => {
    event.preventDefault();
    const data = new FormData(event.currentTarget);
    use((name) => (data.get(name) as string | null) ?? '', event.currentTarget);
  };
}

interface AskProps {
  label: string;
  button: string;
  value: string;
  onValue: (value: string) => void;
}

/** One field and its button. */
export function Ask({ label, button, value, onValue }: AskProps): ReactNode {
  return (
    <form className="ask" onSubmit={onFields((field) => onValue(field('value').trim()))}>
      <label>
        {label} <input key={value} name="value" defaultValue={value} />
      </label>
      <button>{button}</button>
    </form>
  );
}
