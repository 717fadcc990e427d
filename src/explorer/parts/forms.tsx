import { Search } from 'lucide-react';
import { type ComponentProps, type FormEvent, type ReactNode, useId, useState } from 'react';
import { Problem } from './states.js';

/** Gives a field's text, trimmed. */
export type Fields = ((name: string) => string) & { all: (name: string) => string[] };

function fieldsOf(form: HTMLFormElement): Fields {
  const data = new FormData(form);
  const all = (name: string): string[] => data.getAll(name).map((value) => (value as string).trim());
  return Object.assign((name: string) => all(name)[0] ?? '', { all });
}

/** It may return what is wrong, or throw it. With `false`, the form is not done, though nothing is wrong. */
export type Submit = (field: Fields) => unknown;

interface FormProps {
  onSubmit: Submit;
  onDone?: () => void;
  className?: string;
  /** The row of buttons, beneath any error. */
  buttons: ReactNode;
  children: ReactNode;
}

/** A form that is sent once at a time, and keeps what was typed when that fails. */
export function Form({ onSubmit, onDone, className = '', buttons, children }: FormProps): ReactNode {
  const [state, setState] = useState<{ isBusy?: boolean; error?: unknown }>({});
  async function submit(event: FormEvent<HTMLFormElement>): Promise<void> {
    event.preventDefault();
    // React passes it on to any form around a dialog.
    event.stopPropagation();
    if (state.isBusy) return;
    setState({ isBusy: true });
    try {
      const outcome = await onSubmit(fieldsOf(event.currentTarget));
      setState(typeof outcome === 'string' ? { error: outcome } : {});
      if (typeof outcome !== 'string' && outcome !== false) onDone?.();
    } catch (error) {
      setState({ error });
    }
  }
  return (
    <form className={`stack ${className}`} aria-busy={state.isBusy} onSubmit={(event) => void submit(event)}>
      {children}
      <Problem error={state.error} />
      <div className="row buttons">{buttons}</div>
    </form>
  );
}

interface Labelled {
  label: string;
  hint?: ReactNode;
}

function Field({
  label,
  hint,
  control,
}: Labelled & { control: (props: { id: string; 'aria-describedby'?: string }) => ReactNode }): ReactNode {
  const id = useId();
  const hintId = hint ? `${id}hint` : undefined;
  return (
    <div className="field">
      <label htmlFor={id}>{label}</label>
      {control({ id, 'aria-describedby': hintId })}
      {hint && (
        <p id={hintId} className="muted">
          {hint}
        </p>
      )}
    </div>
  );
}

type TextFieldProps = Labelled &
  Omit<ComponentProps<'input'> & ComponentProps<'textarea'>, 'ref' | 'onChange'>;

/** With `rows`, it takes several lines. */
export function TextField({
  label,
  hint,
  onText,
  ...props
}: TextFieldProps & { onText?: (text: string) => void }): ReactNode {
  const Control = props.rows ? 'textarea' : 'input';
  const onChange = ({ target }: { target: { value: string } }): void => onText?.(target.value);
  return (
    <Field
      label={label}
      hint={hint}
      control={(own) => <Control dir="auto" {...own} {...props} onChange={onChange} />}
    />
  );
}

type SelectProps = Labelled &
  Omit<ComponentProps<'select'>, 'ref' | 'onChange'> & {
    /** The words for each value. */
    options: Record<string, string> | [value: string, words: string][];
    onValue?: (value: string) => void;
  };

export function SelectField({ label, hint, options, onValue, ...props }: SelectProps): ReactNode {
  const control = (own: object): ReactNode => (
    <select {...own} {...props} onChange={({ target }) => onValue?.(target.value)}>
      {(Array.isArray(options) ? options : Object.entries(options)).map(([value, words]) => (
        <option key={value} value={value}>
          {words}
        </option>
      ))}
    </select>
  );
  return <Field label={label} hint={hint} control={control} />;
}

/** A checkbox or a radio button. */
export function Choice({ label, hint, ...props }: Labelled & ComponentProps<'input'>): ReactNode {
  return (
    <label className="choice">
      <input type="checkbox" {...props} />
      <span>
        {label} {hint && <small>{hint}</small>}
      </span>
    </label>
  );
}

export function Choices({ legend, children }: { legend: string; children: ReactNode }): ReactNode {
  return (
    <fieldset>
      <legend>{legend}</legend>
      {children}
    </fieldset>
  );
}

interface AskProps {
  label: string;
  button?: string;
  value: string;
  list?: string;
  onValue: (value: string) => void;
}

/** One field and its button. */
export function Ask({ label, button = 'Search', value, list, onValue }: AskProps): ReactNode {
  function submit(event: FormEvent<HTMLFormElement>): void {
    event.preventDefault();
    onValue(fieldsOf(event.currentTarget)('value'));
  }
  return (
    <form className="ask" onSubmit={submit}>
      <Search aria-hidden />
      <input
        key={value}
        name="value"
        aria-label={label}
        placeholder={label}
        defaultValue={value}
        list={list}
      />
      <button>{button}</button>
    </form>
  );
}

/** The day that it is here, as a date field has it. */
export function today(): string {
  return new Date().toLocaleDateString('sv');
}

/** Noon of an earlier day. Today has none, which the service takes for now: it refuses an instant in the future. */
export function instantOn(day: string): string | undefined {
  return day && day < today() ? new Date(`${day}T12:00`).toISOString() : undefined;
}
