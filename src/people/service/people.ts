import type { RequestContext } from '../../api/request-context.js';
import { peopleById, type Person } from '../store/people.js';

export async function findPerson(
  context: RequestContext,
  id: string | undefined,
): Promise<Person | undefined> {
  if (id === undefined) return undefined;
  const stored = await context.view.load(peopleById, id);
  return context.viewerIs(id) ? { id, name: context.viewer?.name ?? stored?.name } : stored;
}
