import { type ReactNode, useState } from 'react';
import { shortened } from './words.js';

/** A text that is cut at first, and a button that shows all of it. Short ones get no button. */
export function useLongText(text: string, length: number): [shown: string, button: ReactNode] {
  const [isWhole, setWhole] = useState(false);
  // A button in the place of a few words would be silly.
  if (text.length <= length * 1.2) return [text, null];
  return [
    isWhole ? text : shortened({ text }, length),
    <button
      key="more"
      type="button"
      className="link"
      aria-expanded={isWhole}
      onClick={() => setWhole(!isWhole)}
    >
      {isWhole ? 'Show less' : 'Read all of it'}
    </button>,
  ];
}

export function LongText({ text, length = 400 }: { text: string; length?: number }): ReactNode {
  const [shown, button] = useLongText(text, length);
  return (
    <p className="text" dir="auto">
      {shown} {button}
    </p>
  );
}
