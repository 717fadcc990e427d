// What the features' GraphQL classes share.

import type { GraphQLFieldResolver } from 'graphql';
import { Extensions, registerEnumType } from 'type-graphql';
import type { z } from 'zod';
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

/** What a field adds to the cost of a query, where that is not the default. */
export interface FieldCost {
  /** Of the field itself. By default 1. */
  own?: number;
  /** The limit on its argument `first`. By default `pageSize`. */
  firstLimit?: 'pageSize' | 'mapSize';
  /** Set on a list whose length was counted by the `first` of the field above it. */
  isCounted?: boolean;
}

export interface FieldExtensions {
  cost?: FieldCost;
  resolve?: GraphQLFieldResolver<unknown, unknown>;
}

export function Cost(cost: FieldCost): MethodDecorator & PropertyDecorator {
  return Extensions({ cost });
}

/** What a field that runs the language model costs. */
export const MODEL_COST: FieldCost = { own: 100 };

/**
 * Has a method `(@Root, @Ctx, @Args, @Info)` called directly. type-graphql converts and awaits the arguments of every call,
 * which for a field that a page has by the hundred costs more than all the rest of its work.
 */
export function Direct(): MethodDecorator {
  return (prototype, name, descriptor) => {
    const method = descriptor.value as (
      root: unknown,
      context: unknown,
      args: unknown,
      info: unknown,
    ) => unknown;
    const extensions: FieldExtensions = {
      resolve: (root, args, context, info) => method(root, context, args, info),
    };
    Extensions({ ...extensions })(prototype, name, descriptor);
  };
}

/** Compiles only if the record has every field that the GraphQL class reads from it. */
export type Serves<Source extends Class, Class> = Source;

/** Compiles only if the GraphQL classes declare every one of the fields. */
export type Declares<Classes, Field extends keyof Classes> = Field;

/** What an input class must declare: every field that the service's rule takes. */
export type InputOf<Rule extends z.ZodObject> = Record<keyof Rule['shape'], unknown>;
