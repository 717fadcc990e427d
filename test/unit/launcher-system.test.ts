import neo4j, { Neo4jError } from 'neo4j-driver';
import { expect, it, onTestFinished, vi } from 'vitest';
import { defaultHeap } from '../../src/local-neo4j/heap.js';
import { installAdvice } from '../../src/local-neo4j/install-command.js';
import { probe } from '../../src/local-neo4j/probe.js';

it.each([
  [0.95, '332m'],
  [2, '1024m'],
  [3.8, '2g'],
  [8, '4g'],
  [64, '6g'],
])('with %d GiB of memory the heap is %s, which leaves room for the page cache', (gibibytes, heap) => {
  expect(defaultHeap(gibibytes * 2 ** 30)).toBe(heap);
});

it.each([
  ['linux', ['yum', 'dnf'], 'Run: sudo dnf install'],
  ['linux', ['apk'], 'Run: sudo apk add'],
  ['linux', ['pacman'], 'Run: sudo pacman -S'],
  ['linux', ['zypper'], 'Run: sudo zypper install'],
  ['darwin', ['apt-get', 'brew'], 'Run: brew install'],
  ['win32', ['winget', 'choco'], 'Run: choco install'],
  ['win32', ['winget'], 'Run: winget install'],
] as const)('%s with %j is told how to get Java and Maven', (platform, programs, command) => {
  const advice = installAdvice({ platform, isRoot: false, has: (name) => programs.includes(name) });
  expect(advice.join('\n')).toMatch(new RegExp(`^${command}.*maven`, 's'));
});

it('tells root no sudo', () => {
  const [line] = installAdvice({ platform: 'linux', isRoot: true, has: (name) => name === 'apt-get' });
  expect(line).toMatch(/^Run: apt-get update && apt-get satisfy/);
});

it('asks a server again though the first attempt has used up the time, but not for ever', async () => {
  const run = vi.fn().mockRejectedValue(new Neo4jError('No answer', 'ServiceUnavailable', '', ''));
  const driver = vi.spyOn(neo4j, 'driver').mockReturnValue({ session: () => ({ run }), close: vi.fn() });
  onTestFinished(() => driver.mockRestore());
  const ask = () => probe({ uri: 'bolt://neo4j.test', username: 'neo4j' }, { timeoutMs: 0 });

  expect(await ask()).toMatchObject({ reason: 'unreachable' });
  run.mockRejectedValueOnce(new Neo4jError('No answer', 'ServiceUnavailable', '', '')).mockResolvedValue({});
  expect(await ask()).toBeUndefined();
});
