import type { GraphQLFormattedError } from 'graphql';
import type { WorkBudget } from '../common/work-budget.js';
import type { Embedder } from '../embedding/embedder.js';

export interface Answer<Data = unknown> {
  data?: Data | null;
  errors?: readonly GraphQLFormattedError[];
}

/** What the tools stand on. They reach the graph only by GraphQL, so they can do nothing that the API would not. */
export interface Backend {
  /** Runs one of the tools' fixed documents, as the caller and in their space. */
  run(document: string, variables: Record<string, unknown>): Promise<Answer>;
  /** For the work that a tool does itself. */
  newBudget(): WorkBudget;
  /** Set where there may be no service to scan a text. */
  embedder?: Embedder;
  /** Logs an error that is not meant for the caller. */
  report(error: unknown): void;
}

/** An operation's error. Its message is meant for the caller. */
export class Refusal extends Error {
  constructor(
    readonly code: string,
    message: string,
    /** What to try, where the advice for its code would mislead. */
    readonly next?: string,
  ) {
    super(message);
  }
}

export const CHECK_SPACE = 'Ask your user to check --space, and that this token is a member there.';

export function refusalOf({ message, extensions, path }: GraphQLFormattedError): Refusal {
  const code = typeof extensions?.code === 'string' ? extensions.code : 'INTERNAL_SERVER_ERROR';
  // Only the space is looked for before any field.
  return new Refusal(code, message, code === 'NOT_FOUND' && !path ? CHECK_SPACE : undefined);
}

/** The answer's data. Any error refuses it all. */
export async function ask<Data>(
  backend: Backend,
  document: string,
  variables: Record<string, unknown> = {},
): Promise<Data> {
  const { data, errors: [error] = [] } = await backend.run(document, variables);
  if (error) throw refusalOf(error);
  return data as Data;
}
