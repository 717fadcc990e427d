import DataLoader from 'dataloader';
import type { Basis, Entry, EntrySource, RevisionCache } from './cache.js';
import type { Parameters, Runner } from './database.js';
import type { Pulse } from './pulse.js';
import type { Query } from './queries.js';
import { View } from './view.js';

/** A store function that answers for many ids at once, and leaves out those that it does not find. */
export type BatchRead<Value, Options extends unknown[]> = (
  view: View,
  ids: readonly string[],
  ...options: Options
) => Promise<ReadonlyMap<string, Value>>;

/** The reads of one request between its writes: batched, remembered, and all as of one instant. */
export class Reader extends View {
  private readonly loaders = new Map<unknown, Map<string, DataLoader<string, unknown>>>();
  private catchingUp?: Promise<void>;
  private usedEntriesOnly = true;

  constructor(
    private readonly database: Runner,
    cache: RevisionCache,
    private readonly pulse: Pulse,
    private readonly instant: Date,
    /** Whether the cache has heard of all that this must see. */
    private isCurrent = false,
  ) {
    super(cache);
  }

  get now(): Date {
    this.usedEntriesOnly = false;
    return this.instant;
  }

  /** All that its reads have depended on, if that is cached entries alone: no query, and not the time. */
  get basis(): Basis | undefined {
    return this.usedEntriesOnly && this.seen.size > 0
      ? this.cache.basisOf([...this.seen.values()])
      : undefined;
  }

  async run<Row>(query: Query, parameters?: Parameters): Promise<Row[]> {
    this.usedEntriesOnly = false;
    await this.catchUp();
    return this.database.run(query, parameters);
  }

  override recall<Kept extends Entry>(source: EntrySource<Kept>, ids: readonly string[]): Promise<Kept[]> {
    return this.isCurrent ? super.recall(source, ids) : this.catchUp().then(() => super.recall(source, ids));
  }

  /** Reads for one id, in one batch with every other load that has the same function and options. */
  load<Value, Options extends unknown[]>(
    read: BatchRead<Value, Options>,
    id: string,
    ...options: Options
  ): Promise<Value | undefined> {
    const byOptions = this.loaders.get(read) ?? new Map<string, DataLoader<string, unknown>>();
    this.loaders.set(read, byOptions);
    const key = JSON.stringify(options);
    let loader = byOptions.get(key);
    if (!loader) {
      loader = new DataLoader(async (ids) => {
        const values = await read(this, ids, ...options);
        return ids.map((each) => values.get(each));
      });
      byOptions.set(key, loader);
    }
    return loader.load(id) as Promise<Value | undefined>;
  }

  /** Like `load`, for what must be there. */
  async require<Value, Options extends unknown[]>(
    read: BatchRead<Value, Options>,
    id: string,
    ...options: Options
  ): Promise<Value> {
    const value = await this.load(read, id, ...options);
    if (value === undefined) throw new Error(`${read.name} found nothing for an id that was just read`);
    return value;
  }

  protected trustsCacheFor(): boolean {
    return this.isCurrent;
  }

  protected fetch(ids: readonly string[]): Promise<ReadonlyMap<string, Entry>> {
    return this.cache.load(ids);
  }

  /** Once, before the first read. A request that reads nothing needs no database. */
  private catchUp(): Promise<void> {
    return (this.catchingUp ??= this.pulse.take().then(() => void (this.isCurrent = true)));
  }
}
