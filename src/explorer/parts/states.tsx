import { Component, type ReactNode, useContext, useEffect } from 'react';
import type { CombinedError } from 'urql';
import { messageOf, SessionContext } from '../api/hooks.js';

export function Problem({ error }: { error?: CombinedError }): ReactNode {
  return (
    error && (
      <p role="alert" className="problem">
        {messageOf(error)}
      </p>
    )
  );
}

export function Empty({ children }: { children: ReactNode }): ReactNode {
  return <p className="muted">{children}</p>;
}

export function Loading(): ReactNode {
  return (
    <p role="status" className="muted">
      Loading…
    </p>
  );
}

interface LoadedProps<Data> {
  result: { data?: Data; error?: CombinedError };
  children: (data: NonNullable<Data>) => ReactNode;
}

/** Shows what has arrived, beside any error: a field can fail on its own. */
export function Loaded<Data>({ result: { data, error }, children }: LoadedProps<Data>): ReactNode {
  const { changed } = useContext(SessionContext);
  if (!data && !error) return <Loading />;
  return (
    <>
      <Problem error={error} />
      {error?.networkError && <button onClick={changed}>Try again</button>}
      {data && children(data)}
    </>
  );
}

export function Title({ children }: { children: string }): ReactNode {
  useEffect(() => void (document.title = `${children.slice(0, 80)} · Reasongraph`), [children]);
  return <h1>{children}</h1>;
}

/** Keeps a fault in one view from blanking the page. React offers this only to classes. */
export class Guarded extends Component<{ children: ReactNode }, { failed: boolean }> {
  override state = { failed: false };

  static getDerivedStateFromError(): { failed: boolean } {
    return { failed: true };
  }

  override render(): ReactNode {
    return this.state.failed ? (
      <p role="alert" className="problem">
        This view could not be drawn.
      </p>
    ) : (
      this.props.children
    );
  }
}
