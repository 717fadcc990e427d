// Runs the benchmarks against the build, on a Neo4j of their own. See docs/performance.md.
import { parseArgs } from 'node:util';
import { benchExplaining } from './explain.js';
import { withService } from './service.js';
import { benchTrust } from './trust.js';

const { values, positionals } = parseArgs({
  options: { concepts: { type: 'string', multiple: true } },
  allowPositionals: true,
});

const PARTS = {
  trust: (service) => benchTrust(service, values.concepts),
  explain: benchExplaining,
};

const names = positionals.length > 0 ? positionals : Object.keys(PARTS);
const unknown = names.find((name) => !(name in PARTS));
if (unknown)
  throw new Error(`There is no benchmark "${unknown}". There are: ${Object.keys(PARTS).join(', ')}.`);

await withService(async (service) => {
  for (const name of names) console.table(await PARTS[name](service));
});
