import {
  createSourceEventStream,
  execute,
  type ExecutionArgs,
  type ExecutionResult,
  locatedError,
} from 'graphql';
import { mapAsyncIterator } from 'graphql/execution/mapAsyncIterator.js';
import { WorkBudget } from '../common/work-budget.js';
import type { ResolverContext } from './context.js';
import type { CallerAccount } from './limits/accounts.js';

/**
 * Like `subscribe` of graphql-js, but each update is a request of its own, with its own limits and at the caller's
 * cost. An update that is stopped at a limit is sent as that error, and is the last.
 */
export async function subscribe(
  given: ExecutionArgs,
  context: ResolverContext,
  account: CallerAccount,
): Promise<ExecutionResult | AsyncGenerator<ExecutionResult>> {
  const source = await createSourceEventStream(given);
  if (!(Symbol.asyncIterator in source)) return source;
  const events = source[Symbol.asyncIterator]();
  // Between updates the source reads one statement, which must not fail for what an update has used.
  const rest = (): void => context.renewBudget(new WorkBudget());
  rest();

  async function update(rootValue: unknown): Promise<ExecutionResult> {
    const budget = new WorkBudget(account);
    context.renewBudget(budget);
    try {
      account.assertInCredit();
      return await context.answer(() => execute({ ...given, rootValue }));
    } catch (error) {
      await events.return?.();
      return { errors: [locatedError(error, undefined)] };
    } finally {
      budget.close();
      rest();
    }
  }

  return mapAsyncIterator({ [Symbol.asyncIterator]: () => events }, (event) =>
    account.queueUpdate(update, event),
  );
}
