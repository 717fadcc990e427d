import { useState } from 'react';
import { SPACE_ID } from '../spaces/here.js';
import { useSession } from './session.js';
import { hearOtherTabs, tabStore, tellOtherTabs } from './storage.js';

const PREFIX = 'reasongraph-draft:';
const FORGET = 'reasongraph-forget-drafts';

/** A text that outlasts its form, a reload, and signing in again as the same person. It goes with the tab. */
export function useDraft(...place: string[]): [string, (text: string) => void] {
  const key = PREFIX + JSON.stringify([SPACE_ID, useSession().viewer?.id, ...place]);
  const [, setRevision] = useState(0);
  function setText(text: string): void {
    if (text) tabStore.setItem(key, text);
    else tabStore.removeItem(key);
    setRevision((revision) => revision + 1);
  }
  return [tabStore.getItem(key) ?? '', setText];
}

/** A draft of changes to a text, which begins as that text. */
export function useRevision(
  original: string,
  ...place: string[]
): [string, (text: string) => void, () => void] {
  const [stored, setStored] = useDraft(...place);
  // As JSON, a text that has been emptied is still a draft.
  return [
    stored ? (JSON.parse(stored) as string) : original,
    (text) => setStored(JSON.stringify(text)),
    () => setStored(''),
  ];
}

function forgetOwnDrafts(): void {
  for (const key of tabStore.keys()) if (key.startsWith(PREFIX)) tabStore.removeItem(key);
}

hearOtherTabs(FORGET, forgetOwnDrafts);

/** In every tab. */
export function forgetDrafts(): void {
  forgetOwnDrafts();
  tellOtherTabs(FORGET, 'now');
}
