import { OPERATOR } from '../../access/viewer.js';
import type { RequestContext } from '../../api/request-context.js';
import { plural } from '../../common/text.js';
import { adoptHandMade, spacelessCount } from '../../db/migrations.js';
import { DEFAULT_SPACE } from '../../db/space.js';
import { type Mismatch, repairScores, verifyScores } from '../../debate/upkeep/verify.js';
import { allSpaces } from '../../spaces/store/spaces.js';
import { print } from '../terminal.js';
import { asOperator } from '../with-graph.js';

const LISTED_MISMATCHES = 20;

function show(value: unknown): string {
  if (value === undefined) return 'absent';
  return typeof value === 'bigint' || typeof value === 'number' ? String(value) : JSON.stringify(value);
}

function describe({ subject, id, stored, expected }: Mismatch): string {
  const differences = Object.entries(expected).map(
    ([name, value]) => `${name} is ${show(stored[name])}, not ${show(value)}`,
  );
  return `${subject} ${JSON.stringify(id)}: ${differences.join('; ')}`;
}

/** A node that was made by hand may be in no space, and is then not served. */
async function checkSpaceless(context: RequestContext, repair: boolean): Promise<void> {
  const count = await spacelessCount(context.view);
  if (count === 0) return;
  if (repair) {
    await context.writeExclusive(adoptHandMade);
    print(
      `Put ${plural(count, 'node')} with no space into that of its neighbours, or else into "${context.space.id}".`,
    );
  } else {
    print(`Found ${plural(count, 'node')} with no space. "reasongraph verify --repair" gives each one.`);
    process.exitCode = 1;
  }
}

export function run({ repair = false, space }: { repair?: boolean; space?: string }): Promise<void> {
  return asOperator(async (named, graph) => {
    await checkSpaceless(named, repair);
    let statements = 0;
    const mismatches: string[] = [];
    for (const each of space === undefined ? await allSpaces(named.view) : [named.space]) {
      const report = await (repair ? repairScores : verifyScores)(graph.contextFor(OPERATOR, each));
      const place = each.id === DEFAULT_SPACE.id ? '' : `In the space ${each.id}, `;
      statements += report.statements;
      for (const mismatch of report.mismatches) mismatches.push(place + describe(mismatch));
    }
    for (const mismatch of mismatches.slice(0, LISTED_MISMATCHES)) print(mismatch);
    if (mismatches.length > LISTED_MISMATCHES) print(`… and ${mismatches.length - LISTED_MISMATCHES} more.`);
    const [checked, wrong] = [
      `Checked ${plural(statements, 'statement')}`,
      plural(mismatches.length, 'node'),
    ];
    if (mismatches.length === 0) {
      print(`${checked}: every stored score is right.`);
    } else if (repair) {
      print(`${checked}, and repaired ${wrong}.`);
    } else {
      print(`${checked}, and found wrong figures on ${wrong}. "reasongraph verify --repair" mends them.`);
      process.exitCode = 1;
    }
  }, space);
}
