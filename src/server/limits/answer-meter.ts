// An estimate cannot know how long a list or a text will be, so an answer is also counted as it is built.

import {
  type FieldNode,
  getNamedType,
  type GraphQLFieldResolver,
  type GraphQLResolveInfo,
  type GraphQLSchema,
  isAbstractType,
  isLeafType,
  isObjectType,
} from 'graphql';
import { collectSubfields } from 'graphql/execution/collectFields.js';
import { sum } from '../../common/collections.js';
import { limitExceeded, LIMITS } from '../../common/limits.js';
import type { WorkBudget } from '../../common/work-budget.js';
import { STEPS_PER_COST } from './accounts.js';

/** What the executor's work on these comes to, where that on a plain value is 1. */
const VALUES = { perObject: 2, perAwaited: 12, perPage: 16, perError: 50 };
/** A list with more than this is spread over several slices. */
const VALUES_AT_ONCE = 10_000;
/** The most that a number takes, with the quotes, the colon and the comma around it and its key. */
const BYTES_PER_VALUE = 24;
/** To say where an error is, graphql-js reads the query from its start. */
const QUERY_CHARACTERS_PER_VALUE = 10;

interface Extent {
  values: number;
  bytes: number;
}

const extents = new WeakMap<readonly FieldNode[], Extent>();

/** What each object that the field returns adds to the answer, apart from its texts and all further down. */
function extentOf(info: GraphQLResolveInfo): Extent {
  const { schema, fragments, variableValues, returnType, fieldNodes } = info;
  let extent = extents.get(fieldNodes);
  if (extent) return extent;
  const type = getNamedType(returnType);
  const objectTypes = isAbstractType(type) ? schema.getPossibleTypes(type) : [type].filter(isObjectType);
  extent = { values: 0, bytes: 0 };
  for (const each of objectTypes) {
    const keys = [...collectSubfields(schema, fragments, variableValues, each, fieldNodes).keys()];
    const own = 'pageInfo' in each.getFields() ? VALUES.perPage : VALUES.perObject;
    extent.values = Math.max(extent.values, own + keys.length);
    extent.bytes = Math.max(
      extent.bytes,
      sum(keys, (key) => key.length + BYTES_PER_VALUE),
    );
  }
  extents.set(fieldNodes, extent);
  return extent;
}

function bytesOf(leaf: unknown): number {
  if (typeof leaf === 'string') return Buffer.byteLength(leaf);
  return typeof leaf === 'object' && leaf !== null ? JSON.stringify(leaf).length : 0;
}

/** Counts one answer, spreads its building over the budget's slices, and stops it at a limit. */
export class AnswerMeter {
  private values = 0;
  private bytes = 0;
  private longestText = 0;
  private stop?: (cause: unknown) => void;
  /**
   * What every field resolves to once the answer is stopped: a promise that never settles. Neither executor can be
   * cancelled, and if fields failed instead, it would build an error for each of what may be a million.
   */
  private halted?: Promise<never>;

  constructor(private readonly budget: WorkBudget) {}

  /** Gives the result of an execution, or rejects as soon as that is over a limit. */
  watch<Result>(execute: () => Result | Promise<Result>): Promise<Result> {
    return new Promise((resolve, reject) => {
      this.stop = reject;
      Promise.resolve(execute()).then(resolve, reject);
    });
  }

  resolveField(resolve: () => unknown, info: GraphQLResolveInfo, isLeaf: boolean): unknown {
    if (this.halted) return this.halted;
    let value: unknown;
    try {
      value = resolve();
    } catch (error) {
      return this.countError(error, info);
    }
    if (!(value instanceof Promise)) return this.countValue(value, info, isLeaf);
    void this.add(VALUES.perAwaited, 0);
    return value.then(
      (settled: unknown) => this.countValue(settled, info, isLeaf),
      (error: unknown) => this.countError(error, info),
    );
  }

  private countValue(value: unknown, info: GraphQLResolveInfo, isLeaf: boolean): unknown {
    if (value === null || value === undefined) return value;
    if (isLeaf) {
      const bytes = bytesOf(value);
      // An export is one text of any length, which its own work limits.
      this.longestText = Math.max(this.longestText, bytes);
      return this.add(Array.isArray(value) ? value.length : 0, bytes) ?? value;
    }
    // The executor may get these late or never, and a rejection that nobody awaits would end the process.
    if (Array.isArray(value))
      for (const item of value) if (item instanceof Promise) item.catch(() => undefined);
    const { values, bytes } = extentOf(info);
    const count = Array.isArray(value) ? value.length : 1;
    this.values += count * values;
    const halted = this.add(0, count * bytes);
    if (halted) return halted;
    if (!Array.isArray(value) || count * values <= VALUES_AT_ONCE)
      return this.inTurn(count * values, () => value);
    return this.inTurn(count, () => value.map((item: unknown) => this.inTurn(values, () => item)));
  }

  /** Gives the value, or a promise of it if the executor's work on it must wait for a later slice. */
  private inTurn(values: number, give: () => unknown): unknown {
    const turn = this.budget.pause();
    this.budget.book(values * STEPS_PER_COST);
    if (!turn) return give();
    return turn.then(
      () => this.halted ?? give(),
      (cause: unknown) => this.halt(cause),
    );
  }

  private countError(error: unknown, { fieldNodes, path }: GraphQLResolveInfo): Promise<never> {
    let bytes = error instanceof Error ? error.message.length : 0;
    for (let step: typeof path | undefined = path; step; step = step.prev) bytes += String(step.key).length;
    const locating = sum(fieldNodes, ({ loc }) => loc?.start ?? 0) / QUERY_CHARACTERS_PER_VALUE;
    const halted = this.add(VALUES.perError + locating, bytes);
    if (halted) return halted;
    throw error;
  }

  private add(values: number, bytes: number): Promise<never> | undefined {
    this.values += values;
    this.bytes += bytes;
    if (this.halted) return this.halted;
    if (this.values > LIMITS.answerValues)
      return this.halt(limitExceeded('answerValues', 'The number of values in the answer'));
    if (this.bytes - this.longestText > LIMITS.answerBytes)
      return this.halt(limitExceeded('answerBytes', 'The size of the answer'));
    this.budget.book(values * STEPS_PER_COST + bytes);
    return undefined;
  }

  private halt(cause: unknown): Promise<never> {
    this.stop?.(cause);
    return (this.halted ??= new Promise<never>(() => undefined));
  }
}

type Resolver = GraphQLFieldResolver<unknown, { meter?: AnswerMeter } | undefined>;

/**
 * Passes every resolver's result through the meter of its request. The types of introspection belong to graphql-js
 * and serve every schema in the process, so a context may have no meter.
 */
export function meterResolvers(schema: GraphQLSchema): GraphQLSchema {
  for (const type of Object.values(schema.getTypeMap()).filter(isObjectType))
    for (const field of Object.values(type.getFields())) {
      const [resolve, isLeaf] = [field.resolve as Resolver | undefined, isLeafType(getNamedType(field.type))];
      if (!resolve) continue;
      const metered: Resolver = (source, args, context, info) =>
        context?.meter
          ? context.meter.resolveField(() => resolve(source, args, context, info), info, isLeaf)
          : resolve(source, args, context, info);
      field.resolve = metered;
    }
  return schema;
}
