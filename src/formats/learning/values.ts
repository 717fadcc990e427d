// Values as people type them. Each is brought to its plain form, and then checked by the rule of the API.

import { z } from 'zod';
import { atLine, PublicError } from '../../common/errors.js';
import { limitExceeded, LIMITS } from '../../common/limits.js';
import { check, id, oneOf, optional, positiveNumber } from '../../common/validation.js';
import { fraction } from '../../concepts/core/records.js';
import { cleanText } from '../plain-text.js';
import type { Located } from './learning-file.js';

export type LineFinder = Located<unknown>['line'];

const DECIMAL = /^\+?(\d{1,20}(?:[.,]\d{0,30})?|[.,]\d{1,30})(?:e([-+]?\d{1,3}))? ?(%?)$/i;

/** Makes `Person ID`, `person_id` and `personId` the same. */
export function plainName(name: string): string {
  return name
    .normalize('NFKC')
    .toLowerCase()
    .replace(/[^\p{L}\p{N}]+/gu, '');
}

export function isRecord(value: unknown): value is Record<string, unknown> {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
}

/** Text without the spaces around it. A blank is as if it were left out, and a number is its digits. */
export function tidy(value: unknown): unknown {
  // A larger number has lost digits already.
  if (typeof value === 'number' && Math.abs(value) <= Number.MAX_SAFE_INTEGER) return String(value);
  if (typeof value !== 'string') return value ?? undefined;
  return cleanText(value).trim().normalize() || undefined;
}

export function typed<Value>(schema: z.ZodType<Value>): z.ZodType<Value> {
  return z.preprocess(tidy, schema);
}

export function typedOrBlank<Value>(schema: z.ZodType<Value>): z.ZodOptional<z.ZodType<Value | undefined>> {
  return typed(optional(schema)).optional();
}

/** Reads `0.8`, `0,8` and `80%`. Anything else is given back, for the rule to refuse. */
function toNumber(value: unknown): unknown {
  const match = typeof value === 'string' ? DECIMAL.exec(value.normalize('NFKC')) : null;
  if (!match) return value;
  const [, digits = '', exponent = '0', percent] = match;
  // Dividing by 100 would not give the nearest number.
  return Number(`${digits.replace(',', '.')}e${Number(exponent) - (percent ? 2 : 0)}`);
}

export const typedFraction = z.preprocess(toNumber, fraction);
export const typedMaximum = z.preprocess(toNumber, positiveNumber);
export const typedId = typed(id);

/** One of the values in any letter case and spacing, or another word for one. */
export function choice<Value extends string>(
  values: readonly Value[],
  synonyms: Record<string, NoInfer<Value>> = {},
): z.ZodType<Value> {
  const byName = new Map([
    ...values.map((value) => [plainName(value), value] as const),
    ...Object.entries(synonyms),
  ]);
  return z.preprocess(
    (value) => (typeof value === 'string' ? (byName.get(plainName(value)) ?? value) : value),
    oneOf(values),
  );
}

/** Checks a row or an item. An error names its line, the field and what is allowed. */
export function checkAt<Value>(line: LineFinder, schema: z.ZodType<Value>, value: unknown): Value {
  return check(schema, value, (errorAt, path) => atLine(line(), errorAt(path)));
}

/** An error of the work is said of the line. */
export function onLine<Value>(line: LineFinder, work: () => Value): Value {
  try {
    return work();
  } catch (error) {
    throw error instanceof PublicError ? atLine(line(), error) : error;
  }
}

export function limitEntries(count: number): void {
  if (count > LIMITS.importStatements) throw limitExceeded('importStatements', 'The number of entries');
}

/** The record without the fields that were left blank. */
export function compact<Value extends object>(record: Value): Value {
  return Object.fromEntries(Object.entries(record).filter(([, value]) => value !== undefined)) as Value;
}
