// A debate as indented lines, within a given size.

import { z } from 'zod';
import { byId, groupBy, required } from '../common/collections.js';
import { reachable } from '../common/graph.js';
import { clamp, whole } from '../common/rounding.js';
import { caption } from '../common/text.js';
import type { Link } from '../debate/model/records.js';
import { NOTICE, usersText } from './tool.js';

interface Outlined {
  id: string;
  text: string;
  standing: number;
  /** Short remarks, such as its votes. */
  marks: string[];
}

interface Line {
  id: string;
  depth: number;
  /** Its side, id and standing. */
  head: string;
  body: string;
  reasons: Line[];
  /** How many of its reasons are not shown. */
  omitted: number;
}

export const maxCharacters = z
  .number()
  .int()
  .min(1_000)
  .max(200_000)
  .default(8_000)
  .describe('The most characters that the result may have. The outline is cut to fit.');

export const outlineFields = {
  outline: z
    .array(usersText('One reason.'))
    .describe(
      'A line for each reason, indented under what it bears on: + for or - against, [its id, in quotes if it has spaces or brackets], its standing, (remarks), ' +
        'a colon, and then its text, which users wrote.',
    ),
  omitted: z.number().describe('How many statements beneath are not in the outline.'),
};

/** A text gets its share of the room among this many at most, since the rest can be asked for. */
const MOST_SHARING = 40;
const LEAST_CHARACTERS = 100;
const PLAIN_ID = /^[^\s[\]"]+$/;
/** Deeper lines say their depth, so that a long chain's indents do not use up the room. */
const MOST_INDENTED = 12;

function written({ depth, head, body, omitted }: Line): string {
  const indent =
    '  '.repeat(Math.min(depth, MOST_INDENTED)) + (depth > MOST_INDENTED ? `level ${depth + 1} ` : '');
  return `${indent}${head}${omitted > 0 ? ` {${omitted} more beneath}` : ''}${body}`;
}

function sizeOf(value: unknown): number {
  return JSON.stringify(value).length;
}

/**
 * The reasons beneath a statement, level by level and the best standing first, for as long as the whole result fits.
 * `rest` is all else that the result has.
 */
export function outlineOf(
  debate: { statements: readonly Outlined[]; links: readonly Link[] },
  topId: string,
  limit: number,
  rest: object,
): { outline: string[]; omitted: number } {
  const statements = byId(debate.statements);
  const linksTo = groupBy(debate.links, ({ toId }) => toId);
  const standingOf = ({ fromId }: Link): number => statements.get(fromId)?.standing ?? 0;
  const beneath = reachable([topId], (id) => linksTo.get(id)?.map(({ fromId }) => fromId) ?? []).size - 1;
  const length = Math.max(LEAST_CHARACTERS, Math.floor(limit / (2 * clamp(beneath, 4, MOST_SHARING))));
  let room = limit - sizeOf({ notice: NOTICE, ...rest, outline: [], omitted: beneath });

  const lineOf = (id: string, depth: number, head: string, body: string): Line => ({
    id,
    depth,
    head,
    body,
    reasons: [],
    omitted: linksTo.get(id)?.length ?? 0,
  });
  const top = lineOf(topId, -1, '', '');
  const shown = new Set([topId]);
  for (let level = [top]; level.length > 0 && room > 0;) {
    // The sides and the targets take turns, so that what is cut is not all of one side, or all beneath one reason.
    const candidates = level
      .flatMap((target) =>
        [...groupBy(linksTo.get(target.id) ?? [], ({ stance }) => stance).values()].flatMap((side) =>
          side.sort((a, b) => standingOf(b) - standingOf(a)).map((link, rank) => ({ target, link, rank })),
        ),
      )
      .sort((a, b) => a.rank - b.rank);
    level = [];
    for (const { target, link } of candidates) {
      const { id, text, standing, marks } = required(statements, link.fromId);
      const isRepeat = shown.has(id);
      const remarks = [
        ...(link.premise ? ['premise'] : []),
        ...(link.unconfirmed ? ['unconfirmed link'] : []),
        ...marks,
      ];
      // Users choose ids, and one must not pass for the figures that follow it.
      const shownId = PLAIN_ID.test(id) ? id : JSON.stringify(id);
      const head = `${link.stance === 'SUPPORTS' ? '+' : '-'} [${shownId}] ${whole(standing)}`;
      const body = isRepeat
        ? ' (see its other place)'
        : `${remarks.length > 0 ? ` (${remarks.join(', ')})` : ''}: ${caption(text, length)}`;
      const line = { ...lineOf(id, target.depth + 1, head, body), ...(isRepeat && { omitted: 0 }) };
      // It is counted with all its reasons omitted, which is the longest that it can be.
      room -= sizeOf(written(line)) + 1;
      if (room < 0) break;
      target.reasons.push(line);
      target.omitted--;
      shown.add(id);
      if (!isRepeat) level.push(line);
    }
  }

  const outline: string[] = [];
  for (const waiting = [top]; waiting.length > 0;) {
    const [line = top] = waiting.splice(-1);
    if (line !== top) outline.push(written(line));
    const side = (sign: string): Line[] => line.reasons.filter(({ head }) => head.startsWith(sign));
    waiting.push(...[...side('+'), ...side('-')].reverse());
  }
  return { outline, omitted: beneath - (shown.size - 1) };
}
