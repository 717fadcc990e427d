// Neo4j cannot be made to show half a commit on demand, so here the test decides what each load returns, and when.
import { expect, test, vi } from 'vitest';
import { CacheBudget } from '../../src/db/cache-budget.js';
import { CacheSync } from '../../src/db/cache-sync.js';
import { WorkBudget } from '../../src/common/work-budget.js';
import { RequestView } from '../../src/db/request-view.js';
import { RevisionCache } from '../../src/db/revision-cache.js';
import { DEFAULT_SPACE } from '../../src/db/space.js';

const record = (revision, invalidatedIds) => ({ revision, token: `t${revision}`, invalidatedIds });

/** A cache at revision 1 that holds a and b. */
async function filledCache() {
  const source = { read: (_, ids) => source.answer(ids), bytesOf: () => 1 };
  const cache = new RevisionCache(undefined, source, new CacheBudget(100));
  const at = (ids) => Promise.resolve(ids.map((id) => ({ id })));
  source.answer = at;
  const apply = (revision, records, options) => cache.apply({ revision, records }, cache.lastSeen, options);
  apply(1, [record(1)], { underLock: true });
  await cache.load(['a', 'b']);
  const kept = () => ['a', 'b', 'c'].filter((id) => cache.get(id)).join('');

  /** Begins a load, and returns what lets it finish. */
  async function beginLoad(ids, load = (wanted) => cache.load(wanted)) {
    let finish;
    const begun = new Promise(
      (started) => (source.answer = () => (started(), new Promise((resolve) => (finish = resolve)))),
    );
    const loaded = load(ids);
    await begun;
    source.answer = at;
    return () => (finish(at(ids)), loaded);
  }
  return { cache, apply, kept, beginLoad };
}

test.each([
  ['what the records list', 3, [record(1), record(2, ['a']), record(3, [])], 'b'],
  ['all for a record that lists nothing', 2, [record(1), record(2)], ''],
  ['all for a missing record', 3, [record(1), record(3, [])], ''],
  ['all for a number that has gone back', 0, [], ''],
  ['all for another history of the same length', 1, [{ revision: 1, token: 'other' }], ''],
  ['nothing when nothing has happened', 1, [record(1)], 'ab'],
])('it evicts %s', async (_, revision, records, left) => {
  const { apply, kept } = await filledCache();
  apply(revision, records);
  expect(kept()).toBe(left);
});

test.each([
  ['a later revision', (apply) => apply(3, [record(2), record(3, [])])],
  ['the lock', (apply) => apply(2, [record(2)], { underLock: true })],
])("it keeps none of the newest revision's ids until %s shows it fully visible", async (_, vouch) => {
  const { cache, apply, kept, beginLoad } = await filledCache();
  apply(2, [record(1), record(2, ['a'])]);
  await cache.load(['a', 'c']);
  expect(kept()).toBe('bc');
  const finishEarlyLoad = await beginLoad(['a']);
  vouch(apply);
  await finishEarlyLoad();
  expect(kept()).toBe('bc');
  await cache.load(['a']);
  expect(kept()).toBe('abc');
});

test('a load keeps nothing that a commit changed while it was under way', async () => {
  const { cache, kept, beginLoad } = await filledCache();
  const finishLoad = await beginLoad(['a', 'c']);
  const written = { id: 'a' };
  cache.commit(record(2, ['a', 'b']), [written]);
  await finishLoad();
  expect(kept()).toBe('ac');
  expect(cache.get('a')).toBe(written);
});

test('a commit that a later revision has overtaken leaves no entry', async () => {
  const { cache, apply, kept } = await filledCache();
  apply(3, [record(1), record(2, ['a']), record(3, ['a'])]);
  cache.commit(record(2, ['a']), [{ id: 'a' }]);
  expect([kept(), cache.lastSeen.revision]).toEqual(['b', 3]);
});

test('an answer that used an entry from before a commit does not rest on the one from after it', async () => {
  const { cache, beginLoad } = await filledCache();
  const view = new RequestView({ cache, clock: () => new Date() }, new WorkBudget(), 1);
  const load = (ids) => view.loadCached(ids);
  const finishEarlyLoad = await beginLoad(['c'], load);
  cache.commit(record(2, ['c']), []);
  const finishLateLoad = await beginLoad(['c'], load);
  const [early] = await finishEarlyLoad();
  const [late] = await finishLateLoad();
  expect(view.dependencies).toBeUndefined();
  expect(late).toBe(early);
});

test('a read goes on if ageing leaves something due, as a node edited by hand can', async () => {
  const { cache } = await filledCache();
  const writer = { run: async () => [{ revision: 1, records: [record(1)], dueAt: 0 }] };
  const write = vi.fn().mockResolvedValueOnce().mockRejectedValue(new Error('Aged again'));
  expect(await new CacheSync(writer, DEFAULT_SPACE, cache, { write }, () => new Date()).catchUp()).toBe(1);
  expect(write).toHaveBeenCalledOnce();
});
