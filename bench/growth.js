// What the same work costs at ten times the data. A ratio here is the later cost over the earlier: lower is better.
import { execFileSync } from 'node:child_process';
import { rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { packagePath } from '../dist/common/package-path.js';
import { asFile, debates, DEBATES } from './debates.js';
import { FILES, importPart, loaded } from './importing.js';
import { loadFor, millisecondsOf, percentiles, range } from './measure.js';
import { anyArgument, anyPage, createVoters, PAGE } from './operations.js';
import { CONCEPTS, eventsOf, madeUpCurriculum } from './trust.js';
import { sized } from './smoke.js';

const TIMES = sized(10, 2);
const AT_MOST = { import: 12, score: 12, 'page-anywhere': 2 };
const TRUST = `{ person(id: "learner") { trust(conceptId: "k0-c${CONCEPTS / 2}") { level decayedConfidence } } }`;

async function medianOf(work) {
  await loadFor(sized(10_000, 1), 4, work);
  return percentiles((await loadFor(sized(5_000, 20), 1, work)).times).p50;
}

async function scoringTime({ env }, count) {
  const path = join(env.REASONGRAPH_DATA_DIR, 'debates.json');
  writeFileSync(path, asFile(debates(0, count)));
  const words = [packagePath('dist/cli/main.js'), 'score', path];
  const ms = await millisecondsOf(() =>
    execFileSync(process.execPath, words, { stdio: ['ignore', 'ignore', 'inherit'] }),
  );
  rmSync(path);
  return ms;
}

export async function benchGrowth(fixture) {
  const [service, uncached, vote] = [
    await loaded(fixture),
    await fixture.uncached(),
    await createVoters(fixture),
  ];
  if (!fixture.imports) throw new Error('Growth needs an empty database: leave out --keep.');
  const importer = await fixture.importer;
  const costsWith = async (count, imports) => ({
    // A cache of one size holds a tenth as much of ten times the data, so that case has a figure of its own.
    page: await medianOf(() => service.send(PAGE, anyPage(DEBATES))),
    'page-anywhere': await medianOf(() => service.send(PAGE, anyPage(count))),
    'page-cold': await medianOf(() => uncached.send(PAGE, anyPage(count))),
    vote: await medianOf(() => vote.ours(service, anyArgument(count))),
    trust: await medianOf(() => service.send(TRUST)),
    import: imports.reduce((total, { ms }) => total + ms, 0),
    score: await scoringTime(fixture, count),
  });

  await importer.importFile(madeUpCurriculum('k0-'));
  await importer.importFile(
    JSON.stringify(
      eventsOf(
        'learner',
        200,
        range(CONCEPTS).map((n) => `k0-c${n}`),
      ),
    ),
  );
  // The first pages fill the cache, and take longer than one warm-up to do so.
  await medianOf(() => service.send(PAGE, anyPage(DEBATES)));
  const before = await costsWith(DEBATES, fixture.imports);
  const imports = [...fixture.imports];
  for (const part of range(TIMES * FILES).slice(FILES)) imports.push(await importPart(importer, part));
  for (const n of range(TIMES).slice(1)) await importer.importFile(madeUpCurriculum(`k${n}-`));
  const after = await costsWith(TIMES * DEBATES, imports);

  const rows = Object.keys(before).map((name) => [
    `growth-${name}`,
    {
      ratio: after[name] / before[name],
      atMost: AT_MOST[name] ?? 1.5,
      beforeMs: before[name],
      afterMs: after[name],
    },
  ]);
  return { ...Object.fromEntries(rows), 'memory-after-growth': await service.memory() };
}
