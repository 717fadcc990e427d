import { Component, type ReactNode, useEffect } from 'react';
import { CombinedError } from 'urql';
import { messageOf } from '../api/errors.js';
import type { Answer } from '../api/hooks.js';
import { isAway } from '../api/presence.js';
import { useSession } from '../session/session.js';
import { useSignal } from './signal.js';

export function wordsOf(error: unknown): string {
  if (error instanceof CombinedError) return messageOf(error);
  return error instanceof Error ? error.message : String(error);
}

export function Problem({ error }: { error?: unknown }): ReactNode {
  if (error === undefined) return null;
  return (
    <p role="alert" className="problem">
      {wordsOf(error)}
    </p>
  );
}

export function Muted({ children }: { children: ReactNode }): ReactNode {
  return <p className="muted">{children}</p>;
}

export function Loading(): ReactNode {
  return (
    <p role="status" className="muted loading">
      Loading…
    </p>
  );
}

interface LoadedProps<Data> {
  result: Answer<Data>;
  children: (data: NonNullable<Data>) => ReactNode;
}

/** Shows what has arrived, beside any error: a field can fail on its own. */
export function Loaded<Data>({ result: { data, error }, children }: LoadedProps<Data>): ReactNode {
  const { changed } = useSession();
  // The notice at the top of the page says it once for all.
  const shownError = useSignal(isAway) ? undefined : error;
  if (!data && !shownError) return <Loading />;
  return (
    <>
      <Problem error={shownError} />
      {shownError && !data && <button onClick={changed}>Try again</button>}
      {data && children(data)}
    </>
  );
}

/** For a button that removes itself. Otherwise the next Tab would start again from the header. */
export function keepFocusOnPage(): void {
  document.querySelector('main')?.focus({ preventScroll: true });
}

export function useDocumentTitle(title: string): void {
  useEffect(() => void (document.title = `${title.slice(0, 80)} · Reasongraph`), [title]);
}

/** A page's heading, with its actions beside it. */
export function Title({ children, actions }: { children: string; actions?: ReactNode }): ReactNode {
  useDocumentTitle(children);
  return (
    <div className="title">
      <h1>{children}</h1>
      {actions && <div className="row actions">{actions}</div>}
    </div>
  );
}

interface CardProps {
  title: string;
  actions?: ReactNode;
  className?: string;
  isBusy?: boolean;
  children: ReactNode;
}

export function Card({ title, actions, className = '', isBusy, children }: CardProps): ReactNode {
  return (
    <section className={`card ${className}`} aria-label={title} aria-busy={isBusy}>
      <div className="title">
        <h2>{title}</h2>
        {actions && <div className="row actions">{actions}</div>}
      </div>
      {children}
    </section>
  );
}

/** Keeps a fault in one view from blanking the page. React offers this only to classes. */
export class Guarded extends Component<{ children: ReactNode }, { failed: boolean }> {
  override state = { failed: false };

  static getDerivedStateFromError(): { failed: boolean } {
    return { failed: true };
  }

  override render(): ReactNode {
    return this.state.failed ? (
      <Problem error="This view could not be drawn. Reload the page." />
    ) : (
      this.props.children
    );
  }
}
