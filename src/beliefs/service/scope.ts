import type { Call } from '../../api/call.js';
import { id, optional, validate } from '../../common/validation.js';
import { visibleBeneath } from '../store/sight.js';
import { sightOf } from './lookups.js';
import { findStatement } from './reading.js';

/** What the argument `within` stands for: a statement and all beneath it, as far as the caller sees. */
export async function idsWithin(
  call: Call,
  within: string | null | undefined,
): Promise<string[] | undefined> {
  const topId = validate(optional(id), within, 'within');
  if (topId === undefined) return undefined;
  const top = await findStatement(call, topId);
  return top ? [...(await visibleBeneath(call.reader, top.id, sightOf(call.viewer)))] : [];
}
