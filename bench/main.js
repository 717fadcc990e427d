// Runs the benchmarks against the build, on a Neo4j of their own. See docs/performance.md.
import { Argument, Command } from 'commander';
import { BENCHMARKS } from './benchmarks.js';
import { benchExplaining } from './explain.js';
import { benchExtremes } from './extremes.js';
import { benchFairness } from './fairness.js';
import { benchGrowth } from './growth.js';
import { printReport } from './report.js';
import { withFixture } from './fixture.js';
import { benchSpaces } from './spaces.js';
import { benchTrust } from './trust.js';

const BY_DEFAULT = { ...BENCHMARKS, extremes: benchExtremes };
const ON_REQUEST = {
  trust: benchTrust,
  explain: benchExplaining,
  fairness: benchFairness,
  growth: benchGrowth,
  spaces: benchSpaces,
};
const PARTS = { ...BY_DEFAULT, ...ON_REQUEST };

const command = new Command('npm run bench --')
  .addArgument(new Argument('[parts...]', 'what to measure').choices(Object.keys(PARTS)))
  .option('--json', 'print {name: {ratio, …}} alone')
  .option('--growth', 'also measure at ten times the data, which takes about 15 minutes more')
  .option('--smoke', 'only check that every part works, on tiny data')
  .option('--keep <directory>', 'keep the data there, and use it again')
  .option('--concepts <files...>', 'the curriculum for "trust"')
  .parse();
const options = command.opts();
const names = command.args.length > 0 ? command.args : Object.keys(options.smoke ? PARTS : BY_DEFAULT);
if (options.growth) names.push('growth');

const report = {};
await withFixture(options.keep, async (fixture) => {
  for (const name of Object.keys(PARTS).filter((each) => names.includes(each))) {
    console.error(`Measuring ${name}…`);
    Object.assign(report, await PARTS[name](fixture, options));
  }
});
if (options.json) console.log(JSON.stringify(report, undefined, 2));
else printReport(report);
if (options.smoke)
  console.error('This was a smoke run. The answers were checked, but the figures mean nothing.');
