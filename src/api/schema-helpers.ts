// Sentences that several features' schemas share.

import { registerEnumType } from 'type-graphql';
import { LIMITS } from '../common/limits.js';

export const HOW_MANY = `How many, at most ${LIMITS.pageSize}.`;

export const OWN_ID =
  'An id of your choice. The same input again returns what exists, and a different one is a CONFLICT.';

/** Declares a GraphQL enum for a union of strings. The compiler checks that every value is described. */
export function enumType<Value extends string>(
  name: string,
  description: string,
  values: Record<Value, string>,
): Record<Value, Value> {
  const entries = Object.entries<string>(values);
  const type = Object.fromEntries(entries.map(([value]) => [value, value]));
  const valuesConfig = Object.fromEntries(entries.map(([value, text]) => [value, { description: text }]));
  registerEnumType(type, { name, description, valuesConfig });
  return type as Record<Value, Value>;
}
