import { useState } from 'react';
import { SPACE_ID } from '../spaces/here.js';
import { useSession } from './session.js';
import { tabStore } from './storage.js';

const PREFIX = 'reasongraph-draft:';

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

export function forgetDrafts(): void {
  for (const key of tabStore.keys()) if (key.startsWith(PREFIX)) tabStore.removeItem(key);
}
