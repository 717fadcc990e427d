import { expect, test, vi } from 'vitest';
import { ReadBatcher } from '../../src/db/read-batcher.js';
import { Turns } from '../../src/db/turns.js';
import { range } from '../support/debates.js';

const never = () => new Promise(() => undefined);
const found = async (keys) => new Map(keys.map((key) => [key, key]));

test('reads that arrive while a query runs share the next, and a stuck query holds up none', async () => {
  const read = vi.fn(found).mockImplementationOnce(never);
  const batcher = new ReadBatcher(read);
  void batcher.load(['a']);
  await vi.waitFor(() => expect(read).toHaveBeenCalled(), 60_000);
  await Promise.all([batcher.load(['a', 'b']), batcher.load(['b', 'c']), batcher.load(range(300))]);
  expect(read.mock.calls.map(([keys]) => keys)).toEqual([['a'], range(300), ['a', 'b', 'c']]);
});

test('a query that fails fails its own reads alone', async () => {
  const batcher = new ReadBatcher(vi.fn(found).mockRejectedValueOnce(new Error('Lost')));
  await expect(batcher.load(['a'])).rejects.toThrow('Lost');
  expect(await batcher.load(['a'])).toEqual(new Map([['a', 'a']]));
});

test.each([
  ['two at a time in a busy process', true, 2],
  ['all at once in an idle one', false, 6],
])('spaces write %s', async (_, isBusy, expected) => {
  const turns = new Turns(() => isBusy);
  let [running, most] = [0, 0];
  async function work() {
    most = Math.max(most, ++running);
    for (let left = 50; left > 0; left--) await Promise.resolve();
    running--;
  }
  await Promise.all(range(6).map(() => turns.take(work)));
  expect(most).toBe(expected);
});

test('spaces that are stuck do not keep another from its turn', async () => {
  const turns = new Turns(() => true);
  for (let left = 5_000; left > 0; left--) void turns.take(never);
  expect(await turns.take(async () => 'written')).toBe('written');
});
