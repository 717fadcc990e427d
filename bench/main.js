// Runs the benchmarks against the build, on a Neo4j of their own. See docs/performance.md.
import { parseArgs } from 'node:util';
import { withService } from './service.js';
import { benchTrust } from './trust.js';

const { values } = parseArgs({ options: { concepts: { type: 'string', multiple: true } } });

await withService(async (service) => console.table(await benchTrust(service, values.concepts)));
