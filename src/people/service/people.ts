import type { Call } from '../../api/call.js';
import { peopleById, type Person } from '../store/people.js';

export async function findPerson(
  { reader, viewer }: Call,
  id: string | undefined,
): Promise<Person | undefined> {
  if (id === undefined) return undefined;
  const stored = await reader.load(peopleById, id);
  return id === viewer?.id ? { id, name: viewer.name ?? stored?.name } : stored;
}
