import { X } from 'lucide-react';
import { type ReactNode, useEffect } from 'react';
import { signal, useSignal } from '../parts/signal.js';
import { wordsOf } from '../parts/states.js';

interface Toast {
  text: string;
  isProblem?: boolean;
  action?: { name: string; run: () => unknown };
}

const SHOWN_MS = { plain: 6_000, withAction: 30_000 };

const toast = signal<Toast | undefined>(undefined);

export function tell(text: string, action?: Toast['action']): void {
  toast.set({ text, action });
}

/** For a control that has no form in which to show its error. */
export function attempt(run: () => unknown): void {
  Promise.resolve(run()).catch((error: unknown) => toast.set({ text: wordsOf(error), isProblem: true }));
}

export function Toasts(): ReactNode {
  const shown = useSignal(toast);
  const dismiss = (): void => toast.set(undefined);
  useEffect(() => dismiss, []);
  useEffect(() => {
    const timer =
      shown && setTimeout(dismiss, SHOWN_MS[(shown.action ?? shown.isProblem) ? 'withAction' : 'plain']);
    return () => clearTimeout(timer);
  }, [shown]);
  const { text, isProblem, action } = shown ?? {};
  return (
    // The attribute keeps it within reach while a dialog is open.
    <div className="toasts" role="status" data-react-aria-top-layer>
      {shown && (
        <div className="toast" role={isProblem ? 'alert' : undefined}>
          <span>{text}</span>
          {action && (
            <button
              onClick={() => {
                dismiss();
                attempt(action.run);
              }}
            >
              {action.name}
            </button>
          )}
          <button aria-label="Dismiss" onClick={dismiss}>
            <X aria-hidden />
          </button>
        </div>
      )}
    </div>
  );
}
