import type { z } from 'zod';
import { atLine, badInput, type PublicError } from '../../common/errors.js';
import { check, fieldName, object, type Path, unboundedList } from '../../common/validation.js';
import type { JsonSource } from '../json-source.js';
import { isRecord, limitEntries, type LineFinder, plainName } from './values.js';

const ANY_OBJECT = object({});
const ANY_LIST = unboundedList(ANY_OBJECT);

/** A value in a JSON or YAML file that knows where it stands, under the keys as the file spells them. */
export class Tree {
  readonly line: LineFinder = () => this.source.lineOf(this.path);
  private keysByName?: Map<string, string>;

  constructor(
    private readonly source: JsonSource,
    readonly value: unknown = source.value,
    private readonly path: Path = [],
  ) {}

  get isMissing(): boolean {
    return this.value === undefined || this.value === null;
  }

  /** The first of these fields that is there, in any letter case and spacing. */
  field(name: string, ...synonyms: string[]): Tree {
    const record = this.record();
    const keys = (this.keysByName ??= new Map(Object.keys(record).map((key) => [plainName(key), key])));
    const key = [name, ...synonyms].map((each) => keys.get(plainName(each))).find(Boolean);
    return this.child(key ?? name, key === undefined ? null : record[key]);
  }

  items(): Tree[] {
    if (this.isMissing) return [];
    const items: unknown[] = Array.isArray(this.value) ? this.value : this.read(ANY_LIST);
    limitEntries(items.length);
    return items.map((item, index) => this.child(index, item));
  }

  entries(): [string, Tree][] {
    if (this.isMissing) return [];
    return Object.entries(this.record()).map(([key, value]) => [key, this.child(key, value)]);
  }

  record(): Record<string, unknown> {
    return isRecord(this.value) ? this.value : this.read(ANY_OBJECT);
  }

  read<Value>(schema: z.ZodType<Value>, value = this.value): Value {
    return check(schema, value ?? undefined, (errorAt, path) =>
      atLine(
        this.line(),
        errorAt(this.path.length + path.length > 0 ? [...this.path, ...path] : ['The file']),
      ),
    );
  }

  error(problem: string): PublicError {
    return atLine(this.line(), badInput(fieldName(this.path), problem));
  }

  private child(step: string | number, value: unknown): Tree {
    return new Tree(this.source, value ?? null, [...this.path, step]);
  }
}
