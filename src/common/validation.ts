import { z } from 'zod';
import { badInput, type PublicError } from './errors.js';
import { limitExceeded, type LimitName, LIMITS } from './limits.js';
import { caption } from './text.js';

// Each message completes a sentence that begins with the field's name.

export type Path = readonly PropertyKey[];

function found(input: unknown): string {
  return input === undefined ? 'but is missing' : `but is ${caption(JSON.stringify(input))}`;
}

function mustBe(allowed: string): { error: (issue: { input?: unknown }) => string } {
  return { error: ({ input }) => `must be ${allowed}, ${found(input)}` };
}

function within(limit: LimitName): { params: { limit: LimitName } } {
  return { params: { limit } };
}

function characterCount(text: string): number {
  return text.length - (text.match(/[\uD800-\uDBFF]/g)?.length ?? 0);
}

export const wellFormedText = z
  .string(mustBe('text'))
  .refine((text) => text.isWellFormed(), 'must be well-formed Unicode, but has half of a surrogate pair');
const words = wellFormedText.refine((text) => /\S/.test(text), 'must not be blank');

export function textWithin(limit: LimitName): z.ZodType<string> {
  return words.refine(
    (text) => text.length <= LIMITS[limit] || characterCount(text) <= LIMITS[limit],
    within(limit),
  );
}

export const id = words.refine((text) => Buffer.byteLength(text) <= LIMITS.idBytes, within('idBytes'));
export const label = textWithin('labelCharacters');
/** It may be blank, and is only looked for, so a broken character is no fault. */
export const searchText = z
  .string(mustBe('text'))
  .refine((text) => characterCount(text) <= LIMITS.searchCharacters, within('searchCharacters'))
  .transform((text) => text.toWellFormed());
export const anything = z.unknown();
export const flag = z.boolean(mustBe('true or false'));

export function numberFrom(least: number, most: number): z.ZodType<number> {
  const allowed = mustBe(`a number from ${least} to ${most}`);
  return z.number(allowed).min(least, allowed).max(most, allowed);
}

export const positiveNumber = z.number(mustBe('a number above 0')).positive(mustBe('a number above 0'));

export function oneOf<const Value extends string>(values: readonly Value[]): z.ZodType<Value> {
  return z.enum(values, mustBe(`one of ${values.join(', ')}`));
}

export function unboundedList<Item extends z.ZodType>(item: Item): z.ZodArray<Item> {
  return z.array(item, mustBe('a list'));
}

export function list<Item extends z.ZodType>(item: Item): z.ZodArray<Item> {
  return unboundedList(item).refine((items) => items.length <= LIMITS.listItems, within('listItems'));
}

export function object<Shape extends z.ZodRawShape>(shape: Shape): z.ZodObject<Shape> {
  return z.object(shape, mustBe('an object'));
}

/**
 * The same rule, for something that a file may have a million of. Zod's interpreter makes two objects for every field
 * that it checks, and its compiled code none. A value that fails goes through the interpreter, so the errors are the same.
 */
export function compiled<Rule extends z.ZodType>(rule: Rule): Rule {
  return z.compile(rule);
}

/** A field for which null means the same as leaving it out. */
export function optional<Value>(schema: z.ZodType<Value>): z.ZodOptional<z.ZodType<Value | undefined>> {
  return schema
    .nullable()
    .transform((value) => value ?? undefined)
    .optional();
}

/** A time must name its zone, so that it never depends on the server's. A day alone starts at midnight UTC. */
export const instant = z
  .union(
    [z.date(), z.iso.date(), z.iso.datetime({ offset: true })],
    mustBe('a date such as 2024-05-31 or 2024-05-31T09:00:00Z'),
  )
  .transform((value) => new Date(value));

export function fieldName(path: Path): string {
  return path
    .map((step, index) =>
      typeof step === 'number' ? `[${step}]` : `${index === 0 ? '' : '.'}${String(step)}`,
    )
    .join('');
}

/** The error for what a schema found wrong, with the field called by the given path. */
function errorFor(issue: z.core.$ZodIssue, path: Path): PublicError {
  const limit = issue.code === 'custom' ? (issue.params?.limit as LimitName | undefined) : undefined;
  return limit ? limitExceeded(limit, fieldName(path)) : badInput(fieldName(path), issue.message);
}

/** Returns the checked value, or throws what `report` makes of the first fault and the path to it. */
export function check<Value>(
  schema: z.ZodType<Value>,
  value: unknown,
  report: (errorFor: (path: Path) => PublicError, path: Path) => PublicError,
): Value {
  const result = schema.safeParse(value);
  if (result.success) return result.data;
  const [issue] = result.error.issues;
  throw issue ? report((path) => errorFor(issue, path), issue.path) : result.error;
}

/** Returns the checked value, or throws an error that names the first field at fault and what it allows. */
export function validate<Value>(schema: z.ZodType<Value>, value: unknown, ...root: Path): Value {
  return check(schema, value, (errorAt, path) => errorAt([...root, ...path]));
}

export function assertNotFuture(date: Date | undefined, now: Date, ...path: Path): void {
  if (date && date > now) {
    throw badInput(fieldName(path), `must not be in the future, but is ${date.toISOString()}`);
  }
}

type Optional<Shape extends Record<string, z.ZodType>> = {
  [Name in keyof Shape]: z.ZodOptional<z.ZodType<z.output<Shape[Name]> | undefined>>;
};

export function allOptional<Shape extends Record<string, z.ZodType>>(shape: Shape): Optional<Shape> {
  return Object.fromEntries(
    Object.entries(shape).map(([name, rule]) => [name, optional(rule)]),
  ) as Optional<Shape>;
}
