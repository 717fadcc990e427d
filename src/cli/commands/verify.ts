import { plural } from '../../common/text.js';
import { type Mismatch, repairScores, verifyScores } from '../../debate/upkeep/verify.js';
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

export function run({ repair }: { repair?: boolean }): Promise<void> {
  return asOperator(async (context) => {
    const { statements, mismatches } = await (repair ? repairScores(context) : verifyScores(context));
    for (const mismatch of mismatches.slice(0, LISTED_MISMATCHES)) print(describe(mismatch));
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
  });
}
