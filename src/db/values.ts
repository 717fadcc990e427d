import { DateTime, isDateTime } from 'neo4j-driver';

function isPlainObject(value: object): value is Record<string, unknown> {
  const prototype: unknown = Object.getPrototypeOf(value);
  return prototype === Object.prototype || prototype === null;
}

// The driver's own conversion would take the offset from this machine's time zone.
function inUtc(date: Date): DateTime<number> {
  const day = [date.getUTCFullYear(), date.getUTCMonth() + 1, date.getUTCDate()] as const;
  const time = [date.getUTCHours(), date.getUTCMinutes(), date.getUTCSeconds()] as const;
  return new DateTime(...day, ...time, date.getUTCMilliseconds() * 1e6, 0);
}

/** Dates become datetimes, and undefined becomes null. A number is sent as a float, a bigint as an integer. */
export function toNeo4j(value: unknown): unknown {
  if (typeof value !== 'object' || value === null) return value ?? null;
  if (Array.isArray(value)) return value.map(toNeo4j);
  if (value instanceof Date) return inUtc(value);
  if (!isPlainObject(value)) return value;
  const converted: Record<string, unknown> = {};
  for (const key in value) converted[key] = toNeo4j(value[key]);
  return converted;
}

/** Datetimes become dates, and null becomes undefined. Lists and maps are converted in place. */
export function fromNeo4j(value: unknown): unknown {
  if (typeof value !== 'object' || value === null) return value ?? undefined;
  if (Array.isArray(value)) {
    for (let index = 0; index < value.length; index++) value[index] = fromNeo4j(value[index]);
    return value;
  }
  if (!isPlainObject(value)) return isDateTime(value) ? value.toStandardDate() : value;
  for (const key in value) {
    const field = value[key];
    if (typeof field === 'object') value[key] = fromNeo4j(field);
  }
  return value;
}
