// A what-if lives in the address, so that it can be passed on and Back undoes it.

import { useMemo } from 'react';
import { type Parameters, setParameters, useParameters } from '../addresses.js';

/** What the address may say of a statement, by its id. */
const OF_STATEMENTS = ['off', 'true', 'false'] as const;
/** What it may say of a condition, by its text. */
const OF_CONDITIONS = ['if', 'unless'] as const;
const KINDS = [...OF_STATEMENTS, ...OF_CONDITIONS];

export type SuppositionKind = (typeof KINDS)[number];

export interface Scenario {
  parameters: Record<SuppositionKind, string[]>;
  isEmpty: boolean;
  /** As the service takes it. */
  input: {
    remove: string[];
    suppose: { id: string; holds: boolean }[];
    assume: { condition: string; holds: boolean }[];
  };
}

function scenarioOf(lists: string[][]): Scenario {
  const [off = [], asTrue = [], asFalse = [], holding = [], failing = []] = lists;
  return {
    parameters: { off, true: asTrue, false: asFalse, if: holding, unless: failing },
    isEmpty: lists.flat().length === 0,
    input: {
      remove: off,
      suppose: [...asTrue, ...asFalse].map((id) => ({ id, holds: asTrue.includes(id) })),
      assume: [...holding, ...failing].map((condition) => ({
        condition,
        holds: holding.includes(condition),
      })),
    },
  };
}

export function useScenario(): Scenario {
  const parameters = useParameters();
  const text = JSON.stringify(KINDS.map((kind) => [...new Set(parameters.getAll(kind))]));
  return useMemo(() => scenarioOf(JSON.parse(text) as string[][]), [text]);
}

/** The parameters, with nothing supposed of that subject in these ways. */
export function without(
  { parameters }: Scenario,
  subject: string,
  kinds: readonly SuppositionKind[] = OF_STATEMENTS,
): Parameters {
  const kept = kinds.map((kind): [string, string[]] => [
    kind,
    parameters[kind].filter((other) => other !== subject),
  ]);
  return { ...parameters, ...Object.fromEntries(kept) };
}

/** Supposes it in the place of whatever else was supposed of that subject, or takes it back if it is supposed already. */
export function toggle(scenario: Scenario, kind: SuppositionKind, subject: string): void {
  const { parameters } = scenario;
  const changes = without(
    scenario,
    subject,
    kind === 'if' || kind === 'unless' ? OF_CONDITIONS : OF_STATEMENTS,
  );
  if (!parameters[kind].includes(subject)) changes[kind] = [...parameters[kind], subject];
  setParameters(changes);
}

export function resetScenario(): void {
  setParameters(Object.fromEntries(KINDS.map((kind) => [kind, null])));
}
