// Argdown has no data on relations, so the flags of a link are data of the statement on the link's line.

import type { Link } from '../../../../beliefs/core/records.js';
import { badLine } from '../../../../common/errors.js';

export type LinkFlags = Pick<Link, 'premise' | 'unconfirmed'>;

/** What a statement's line makes of it. A `support` or an `attack` is an indented relation. */
export type Role = 'paragraph' | 'support' | 'attack' | 'premise' | 'conclusion';

export function isLinkFlag(name: string): name is keyof LinkFlags {
  return name === 'premise' || name === 'unconfirmed';
}

/** The flags that a line's data sets. One that cannot hold on such a line is refused. */
export function readLinkFlags(data: readonly [string, unknown][], role: Role, line: number): LinkFlags {
  const flags: LinkFlags = {};
  for (const [name, value] of data) {
    if (!isLinkFlag(name)) continue;
    if (typeof value !== 'boolean') throw badLine(line, `"${name}" must be true or false.`);
    const misuse = misuseOf(name, value, role);
    if (misuse) throw badLine(line, misuse);
    if (value) flags[name] = true;
  }
  return flags;
}

function misuseOf(name: keyof LinkFlags, value: boolean, role: Role): string | undefined {
  if (role === 'paragraph') {
    return `"${name}" describes a link, so it belongs on an indented line, as in "+ [Title] {${name}: true}".`;
  }
  if (name !== 'premise') return undefined;
  if (value && role === 'attack')
    return 'A premise supports its argument. Write + here, or remove "premise".';
  if (value && role === 'conclusion') return 'The last conclusion is no premise. Remove "premise".';
  if (!value && role === 'premise') {
    return 'A numbered statement is a premise. For plain support, write it with + beneath the argument.';
  }
  return undefined;
}
