import {
  createSourceEventStream,
  execute,
  type ExecutionArgs,
  type ExecutionResult,
  locatedError,
} from 'graphql';
import { WorkBudget } from '../common/work-budget.js';
import type { ResolverContext } from './context.js';
import type { CallerAccount } from './limits/accounts.js';

const ENDED = { done: true, value: undefined } as const;

/**
 * Like `subscribe` of graphql-js, but each update is a request of its own, with its own limits and at the caller's
 * cost. If an update is stopped at a limit, or the caller may no longer read the space, that error is the last result.
 */
export async function subscribe(
  given: ExecutionArgs,
  context: ResolverContext,
  account: CallerAccount,
): Promise<ExecutionResult | AsyncIterable<ExecutionResult>> {
  const source = await createSourceEventStream(given);
  if (!(Symbol.asyncIterator in source)) return source;
  const events = source[Symbol.asyncIterator]();

  async function update(rootValue: unknown): Promise<ExecutionResult> {
    account.assertInCredit();
    context.renewBudget(new WorkBudget(account));
    return context.answer(() => execute({ ...given, rootValue }));
  }

  let hasFailed = false;
  async function next(): Promise<IteratorResult<ExecutionResult>> {
    if (hasFailed) return ENDED;
    try {
      context.renewBudget(new WorkBudget(account));
      const event = await events.next();
      // It may count as a long request, and must not wait in the queue as one: those before it may need its place.
      context.budget.close();
      return event.done ? ENDED : { value: await account.queueUpdate(update, event.value) };
    } catch (error) {
      hasFailed = true;
      await events.return?.();
      return { value: { errors: [locatedError(error, undefined)] } };
    } finally {
      context.budget.close();
    }
  }

  // A generator could not be ended while it waits for an event.
  const end = async (): Promise<typeof ENDED> => (await events.return?.(), ENDED);
  return { [Symbol.asyncIterator]: () => ({ next, return: end }) };
}
