// Argdown has no data on relations, so the flags of a link are data of the statement on the link's line.

import type { LinkFlags } from '../../debate/model/records.js';
import type { ImportNotes } from '../import-notes.js';

/** What a statement's line makes of it. A `support` or an `attack` is an indented relation. */
export type LineRole = 'paragraph' | 'support' | 'attack' | 'premise' | 'conclusion';

export function isLinkFlag(name: string): name is keyof LinkFlags {
  return name === 'premise' || name === 'unconfirmed';
}

/** The flags that a line's data sets. A file may use these names for data of its own, so a misfit is not refused. */
export function readLinkFlags(
  data: readonly [string, unknown][],
  role: LineRole,
  notes: ImportNotes,
): LinkFlags {
  const flags: LinkFlags = {};
  for (const [name, value] of data) {
    if (!isLinkFlag(name)) continue;
    const misfit = misfitOf(name, value, role);
    if (misfit) notes.count(`"${name}" ${misfit}, skipped`);
    else if (value) flags[name] = true;
  }
  return flags;
}

function misfitOf(name: keyof LinkFlags, value: unknown, role: LineRole): string | undefined {
  if (typeof value !== 'boolean') return 'that is neither true nor false';
  if (role === 'paragraph') return `on a line that makes no link (write "+ [Title] {${name}: true}")`;
  if (name !== 'premise') return undefined;
  if (value && role === 'attack') return 'on an attack, though a premise supports its argument';
  if (value && role === 'conclusion') return 'on the last conclusion of a structure';
  return !value && role === 'premise' ? 'denied on a numbered premise' : undefined;
}
