import type { RequestContext } from '../../api/request-context.js';
import { id, optional, validate } from '../../common/validation.js';
import { visibleBeneath } from '../store/sight.js';
import { visibilityOf } from './lookups.js';
import { findStatement } from './reading.js';

/** What the argument `within` stands for: a statement and all beneath it, as far as the caller sees. */
export async function idsWithin(
  context: RequestContext,
  within: string | null | undefined,
): Promise<string[] | undefined> {
  const topId = validate(optional(id), within, 'within');
  if (topId === undefined) return undefined;
  const top = await findStatement(context, topId);
  return top ? [...(await visibleBeneath(context.view, top.id, visibilityOf(context.viewer)))] : [];
}
