// Date.parse guesses, and reads in the zone of the machine, so nothing here uses it.

import type { DATE_ORDERS } from './learning-file.js';
import { instantIn } from './zones.js';

export type DateOrder = (typeof DATE_ORDERS)[number];

/** The instant that a text means in each order. Most texts mean the same in both. */
export interface WrittenDate extends Record<DateOrder, number | undefined> {
  hasZone: boolean;
  hasShortYear: boolean;
  /** The name of its zone, if that is unknown or stands for several. */
  unknownZone?: string;
}

const MONTHS = 'january february march april may june july august september october november december'.split(
  ' ',
);
const LONGEST = 80;

const UNIX_TIME = /^1\d{9}(\d{3})?$/;
const WEEKDAY = /^(?:mon|tue|wed|thu|fri|sat|sun)[a-z]*\.?,? /;
const ZONE_NAME =
  /(?<=:\d\d(?:[.,]\d+)?(?: ?[ap]\.?m\.?)?|\d ?[ap]\.?m\.?) \(?(?!utc|gmt)([a-z]{3,5}|[a-z]+\/[a-z_/-]+)\)?$/;
const DAYS = [
  /^(?<year>\d{4})([-/.])(?<month>\d\d?)\2(?<day>\d\d?)/,
  // With hyphens, 24-05-03 could begin with the year too.
  /^(?<first>\d\d?)([-/.]) ?(?<second>\d\d?)\2 ?(?<year>\d{4}|(?<!- ?)\d\d)/,
  /^(?<day>\d\d?)(?:st|nd|rd|th|\.)?[-/ ]?(?:of )?(?<name>[a-z]{3,9})\.?,?[-/ ]?(?<year>\d{4}|\d\d)/,
  /^(?<name>[a-z]{3,9})\.?[-/ ](?<day>\d\d?)(?:st|nd|rd|th)?(?:, ?|[-/ ])(?<year>\d{4}|\d\d)/,
  /^(?<year>\d{4})[-/ ](?<name>[a-z]{3,9})[-/ ](?<day>\d\d?)/,
];
const CLOCK =
  /^(?:(?:t|,? (?:at )?)(?<hour>\d\d?)(?::(?<minute>\d\d)(?::(?<second>\d\d)(?:[.,](?<part>\d+))?)?|(?= ?[ap]))(?: ?(?<half>[ap])\.?m\.?)?)?(?<zone> ?(?:z|utc|gmt)?(?:(?<sign>[-+])(?<hours>\d\d?)(?::?(?<minutes>[0-5]\d))?)?)$/;

/** Gives undefined for a text that is not written like a date. */
export function parseDate(written: string): WrittenDate | undefined {
  if (written.length > LONGEST) return undefined;
  if (UNIX_TIME.test(written)) {
    const at = Number(written.padEnd(13, '0'));
    return { DAY_FIRST: at, MONTH_FIRST: at, hasZone: true, hasShortYear: false };
  }
  const [text = '', zone] = written.toLowerCase().replace(/\s+/g, ' ').replace(WEEKDAY, '').split(ZONE_NAME);
  const match = DAYS.reduce<RegExpExecArray | null>((found, pattern) => found ?? pattern.exec(text), null);
  const clock = match && CLOCK.exec(text.slice(match[0].length))?.groups;
  if (!match?.groups || !clock) return undefined;

  const { year = '', month, name, day, first, second } = match.groups;
  const named = name === undefined ? month : MONTHS.findIndex((full) => full.startsWith(name)) + 1;
  if (named === 0) return undefined;
  const instant = (monthOfYear: unknown, dayOfMonth: unknown): number | undefined => {
    const wallTime = startOfDay(fullYear(year), Number(monthOfYear), Number(dayOfMonth)) + timeOfDay(clock);
    const at = zone === undefined ? wallTime : instantIn(zone, wallTime);
    return Number.isNaN(at) ? undefined : at;
  };
  return {
    DAY_FIRST: instant(named ?? second, day ?? first),
    MONTH_FIRST: instant(named ?? first, day ?? second),
    hasZone: !!(zone ?? clock.zone),
    ...(zone !== undefined && Number.isNaN(instantIn(zone, 0)) && { unknownZone: zone.toUpperCase() }),
    hasShortYear: year.length === 2,
  };
}

/** As POSIX has it, 69 is 1969 and 68 is 2068. */
function fullYear(year: string): number {
  if (year.length > 2) return Number(year);
  return Number(year) + (Number(year) < 69 ? 2000 : 1900);
}

function startOfDay(year: number, month: number, day: number): number {
  const date = new Date(Date.UTC(year, month - 1, day));
  return date.getUTCFullYear() === year && date.getUTCMonth() === month - 1 ? date.getTime() : NaN;
}

function timeOfDay(clock: Partial<Record<string, string>>): number {
  const number = (name: string): number => Number(clock[name] ?? 0);
  const { half, sign, part = '' } = clock;
  if (number('hour') > (half ? 12 : 23) || number('minute') > 59 || number('second') > 59) return NaN;
  if (number('hours') > 14 || (sign && clock.hour === undefined)) return NaN;
  const hour = half ? (number('hour') % 12) + (half === 'p' ? 12 : 0) : number('hour');
  const offset = (sign === '-' ? -1 : 1) * (number('hours') * 60 + number('minutes'));
  const seconds = (hour * 60 + number('minute') - offset) * 60 + number('second');
  return seconds * 1000 + Number(part.padEnd(3, '0').slice(0, 3));
}
