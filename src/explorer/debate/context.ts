import { createContext } from 'react';

/** What the scenario supposes. None of it is stored. */
export interface Suppositions {
  /** The statements that are switched off, each with its caption. */
  off: ReadonlyMap<string, string>;
  /** Conditions, by their text. */
  assumed: ReadonlyMap<string, boolean>;
  /** Statements that are taken as true or false, by their id. */
  supposed: ReadonlyMap<string, { caption: string; holds: boolean }>;
}

export const NO_SUPPOSITIONS: Suppositions = { off: new Map(), assumed: new Map(), supposed: new Map() };

/** What all parts of a debate's view share. */
export interface DebateState extends Suppositions {
  beliefId: string;
  chosenId: string;
  /** The way down to the chosen statement, which the map opens. */
  wayIds: readonly string[];
  cruxIds: readonly string[];
  suppose: (suppositions: Partial<Suppositions>) => void;
}

export const DebateContext = createContext<DebateState>({
  ...NO_SUPPOSITIONS,
  beliefId: '',
  chosenId: '',
  wayIds: [],
  cruxIds: [],
  suppose: () => undefined,
});

/** A copy with the key set, or without it for undefined. */
export function withEntry<Value>(
  map: ReadonlyMap<string, Value>,
  key: string,
  value?: Value,
): Map<string, Value> {
  const copy = new Map(map);
  if (value === undefined) copy.delete(key);
  else copy.set(key, value);
  return copy;
}
