// JSON has one kind of number and no times. A value that it lacks is written as {"<its type>": "<its text>"}.

import * as neo4j from 'neo4j-driver';

const TEMPORAL_TYPES = {
  datetime: neo4j.DateTime,
  localDateTime: neo4j.LocalDateTime,
  date: neo4j.Date,
  time: neo4j.Time,
  localTime: neo4j.LocalTime,
  duration: neo4j.Duration,
};

const READERS = new Map<string, (text: string) => unknown>([
  ['integer', BigInt],
  ['float', Number],
  ['bytes', (text) => Int8Array.from(Buffer.from(text, 'base64'))],
  ['point', (text) => new neo4j.Point(...(text.split(' ').map(Number) as [number, number, number]))],
  ...Object.entries(TEMPORAL_TYPES).map(
    ([tag, type]) => [tag, (text: string) => type.fromString(text)] as const,
  ),
]);

function tagged(value: unknown): unknown {
  if (typeof value === 'bigint') return { integer: String(value) };
  if (typeof value === 'number' && !Number.isFinite(value)) return { float: String(value) };
  if (typeof value !== 'object' || value === null) return value;
  if (Array.isArray(value)) return value.map(tagged);
  if (value instanceof Int8Array) return { bytes: Buffer.from(value).toString('base64') };
  if (neo4j.isPoint(value)) return { point: [value.srid, value.x, value.y, value.z].join(' ').trim() };
  for (const [tag, type] of Object.entries(TEMPORAL_TYPES))
    if (value instanceof type) return { [tag]: value.toString() };
  throw new Error(`A backup cannot hold a property of the type ${value.constructor.name}`);
}

function untagged(value: unknown): unknown {
  if (typeof value !== 'object' || value === null) return value;
  if (Array.isArray(value)) return value.map(untagged);
  const [[tag, text] = ['', '']] = Object.entries(value as Record<string, string>);
  const read = READERS.get(tag);
  if (!read) throw new TypeError(`Unknown type ${tag}`);
  return read(text);
}

export type Properties = Record<string, unknown>;

function mapValues(properties: Properties, convert: (value: unknown) => unknown): Properties {
  const converted: Properties = {};
  for (const key in properties) converted[key] = convert(properties[key]);
  return converted;
}

export const toJson = (properties: Properties): Properties => mapValues(properties, tagged);
export const fromJson = (properties: Properties): Properties => mapValues(properties, untagged);
