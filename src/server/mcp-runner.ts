import { type DocumentNode, type ExecutionResult, parse } from 'graphql';
import type { Backend } from '../mcp/backend.js';
import type { Caller, ServerDependencies } from './dependencies.js';
import { runOperation, validationErrorsOf } from './run-operation.js';

/** The tools' documents are a fixed few. One that is parsed once is also validated and compiled once. */
const documents = new Map<string, DocumentNode>();

/** Runs the tools' operations in this process. The caller is let in anew for each, so that it sees what the last one wrote. */
export function localRunner(dependencies: ServerDependencies, admit: () => Promise<Caller>): Backend['run'] {
  return async (text, variableValues) => {
    const document = documents.get(text) ?? parse(text);
    documents.set(text, document);
    const [fault] = validationErrorsOf(document);
    if (fault) throw fault;
    const { data, errors } = (await runOperation(
      dependencies,
      { document, variableValues },
      await admit(),
    )) as ExecutionResult;
    return { data, errors: errors?.map((error) => error.toJSON()) };
  };
}
