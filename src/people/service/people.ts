import type { RequestContext } from '../../api/request-context.js';
import { peopleById, type Person } from '../store/people.js';

export async function findPerson(
  { view, viewer }: RequestContext,
  id: string | undefined,
): Promise<Person | undefined> {
  if (id === undefined) return undefined;
  const stored = await view.load(peopleById, id);
  return id === viewer?.id ? { id, name: viewer.name ?? stored?.name } : stored;
}
