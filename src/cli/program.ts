import { Command, InvalidArgumentError, Option } from 'commander';
import { isRole, type Role, ROLES } from '../access/viewer.js';
import { readManifest } from '../common/package-path.js';
import { DAY_MS } from '../common/time.js';
import { id, label } from '../common/validation.js';
import { DATE_ORDERS, PREREQUISITE_COLUMNS } from '../formats/learning/learning-file.js';
import { EXPORT_FORMATS } from '../formats/writers.js';
import { RAW_KEY } from '../receipts/core/keys.js';
import { MODALITIES, type Modality } from '../trust/core/events.js';
import type * as SpaceCommands from './commands/space.js';

const UNITS_MS = { s: 1_000, m: 60_000, h: 3_600_000, d: DAY_MS };

function parseDuration(text: string): number {
  const [, count, unit] = /^([1-9]\d{0,5})([smhd])$/.exec(text) ?? [];
  if (!unit) throw new InvalidArgumentError('It must be a duration such as 90s, 15m, 12h or 30d.');
  return Number(count) * UNITS_MS[unit as keyof typeof UNITS_MS];
}

function parseFactor(text: string): number {
  const factor = Number(text);
  if (!Number.isFinite(factor) || factor <= 0)
    throw new InvalidArgumentError('It must be a number above 0, such as 1.2.');
  return factor;
}

function parseAmount(text: string): number {
  if (!/^\d+(?:[.,]\d+)?%?$/.test(text)) throw new InvalidArgumentError('It must be a number, such as 60.');
  return parseFloat(text.replace(',', '.'));
}

function parseModality(text: string): Modality {
  const modality = MODALITIES.find((each) => each === text.toUpperCase().replace(/[: -]/, '_'));
  if (modality) return modality;
  throw new InvalidArgumentError(
    `It must be one of ${MODALITIES.map((each) => each.toLowerCase().replace('_', ':')).join(', ')}.`,
  );
}

function parseCount(text: string): number {
  if (!/^[1-9]\d*$/.test(text)) throw new InvalidArgumentError('It must be a whole number above 0.');
  return Number(text);
}

function collectRoles(text: string, earlier: Role[] = []): Role[] {
  const roles = text.split(',').map((role) => role.trim());
  if (!roles.every(isRole)) throw new InvalidArgumentError(`It must be one of ${ROLES.join(', ')}.`);
  return [...earlier, ...roles];
}

function parseHex(text: string): string {
  if (!RAW_KEY.test(text)) throw new InvalidArgumentError('It must be 64 hex digits.');
  return text.toLowerCase();
}

function following(rule: typeof label): (text: string) => string {
  return (text) => {
    if (!rule.safeParse(text).success) throw new InvalidArgumentError('It is blank or too long.');
    return text;
  };
}

/** Reads `day-first` as `DAY_FIRST`. */
function spelling<Value extends string>(values: readonly Value[]): (text: string) => Value {
  const spelt = (value: string): string => value.toLowerCase().replaceAll('_', '-');
  return (text) => {
    const value = values.find((each) => spelt(each) === spelt(text));
    if (!value) throw new InvalidArgumentError(`It must be ${values.map(spelt).join(' or ')}.`);
    return value;
  };
}

/** Each command is loaded when it runs, so that `score` starts without the server or the driver. */
function lazily<Parameters extends unknown[]>(
  load: () => Promise<{ run: (...parameters: Parameters) => Promise<void> }>,
): (...parameters: Parameters) => Promise<void> {
  return async (...parameters) => (await load()).run(...parameters);
}

const { version, description } = readManifest();

export const program = new Command('reasongraph').description(description).version(version).exitOverride();

function command(usage: string, summary: string, example: string, parent = program): Command {
  return parent
    .command(usage)
    .description(summary)
    .addHelpText('after', `\nExample:\n  reasongraph ${example}`);
}

function spaceOption(help = 'the space to work in (default: default)'): Option {
  return new Option('--space <id>', help);
}

function encodingOption(): Option {
  return new Option('--encoding <name>', 'such as windows-1250 or shift_jis, where it is detected wrongly');
}

function urlOption(help = "the service's address, for links (default: this machine, at PORT)"): Option {
  return new Option('--url <address>', help).argParser((text) => {
    if (!/^https?:\/\/[^/\s]/i.test(text))
      throw new InvalidArgumentError('It must begin with https:// or http://.');
    return text;
  });
}

command('serve', 'serve the GraphQL API, starting Neo4j if need be', 'serve --demo')
  .option('--demo', 'load the example debates into an empty database')
  .action(lazily(() => import('./commands/serve.js')));

command(
  'mcp',
  'serve the Model Context Protocol over standard input and output',
  'mcp --url http://127.0.0.1:4000',
)
  .addOption(urlOption('a running service to use (default: open the database when a tool needs it)'))
  .addOption(spaceOption())
  .addHelpText('after', '\nIt acts with the token in REASONGRAPH_TOKEN. Without one it can only read.')
  .action(lazily(() => import('./commands/mcp.js')));

command(
  'score <file>',
  'print the verdicts on a debate file and its tree, with no database',
  'score debate.argdown',
)
  .option('--json', 'print Reasongraph JSON with the scores added')
  .addOption(
    new Option('--format <format>', 'markdown prints a one-page report on each question or belief')
      .choices(['text', 'json', 'markdown'])
      .conflicts('json'),
  )
  .option('--explain', "add each reason's share of a verdict, and the cruxes that it hangs on")
  .option(
    '--details',
    'add the conclusion score with its breakdown, ReasonRank with its factors, and strength',
  )
  .addOption(encodingOption())
  .action(lazily(() => import('./commands/score.js')));

command('scan [files...]', 'score how factual and how felt a text is, with no database', 'scan letter.md')
  .option('--factual <factor>', "replace the factual lens's correction, which is near 1", parseFactor)
  .option('--felt <factor>', "replace the felt lens's correction", parseFactor)
  .option('--lenses <file>', 'use lenses made by bake')
  .option('--json', 'print each result as a line of JSON')
  .addOption(encodingOption())
  .action(lazily(() => import('./commands/scan.js')));

command('bake <folder>', 'make lenses for scan from your own examples', 'bake my-lenses')
  .option('--output <file>', 'where to write them (default: baked.json in the folder)')
  .addHelpText(
    'after',
    '\nThe folder holds factual-pos.txt, factual-neg.txt, felt-pos.txt and felt-neg.txt, one example a line.',
  )
  .action(lazily(() => import('./commands/bake.js')));

command(
  'import <files...>',
  'import debates, markbooks, concepts or events, or bring earlier imports up to date',
  'import debate.argdown',
)
  .option(
    '--document-id <id>',
    "the document that a single file is a version of (default: the file's name)",
    following(id),
  )
  .option(
    '--prerequisite-column <first|second>',
    'for an edge list whose header does not say',
    spelling(PREREQUISITE_COLUMNS),
  )
  .option(
    '--date-order <day-first|month-first>',
    'for events whose dates do not settle it',
    spelling(DATE_ORDERS),
  )
  .option('--pass-mark <percent>', 'from which a mark is demonstrated (default: 70)', parseAmount)
  .option('--out-of <maximum>', 'for marks that are plain numbers, where the sheet gives none', parseAmount)
  .option('--modality <name>', 'for results that name none (default: grill:recall)', parseModality)
  .option('--replace', 'retract results that the document no longer has (default for a markbook)')
  .option('--no-replace', 'keep them')
  .addOption(encodingOption())
  .addOption(spaceOption())
  .addOption(urlOption())
  .option('--dry-run', 'report what would change, and store nothing')
  .option('--json', 'print each report as a line of JSON')
  .action(lazily(() => import('./commands/import.js')));

command(
  'export [id]',
  'write a belief or a question with all beneath it, or every debate',
  'export car-free --format mermaid',
)
  .addOption(
    new Option('--format <format>', "by default the output's extension, or json").choices(EXPORT_FORMATS),
  )
  .option('--output <file>', 'where to write it (default: standard output)')
  .addOption(spaceOption())
  .action(lazily(() => import('./commands/export.js')));

command(
  'backup <file>',
  'write everything stored to a file, while the service runs',
  'backup monday.jsonl',
).action(lazily(() => import('./commands/backup.js')));

command('restore <file>', 'fill an empty database from a backup', 'restore monday.jsonl').action(
  lazily(() => import('./commands/restore.js')),
);

command('token', 'print a bearer token', 'token --person me --role contributor')
  .requiredOption('--person <id>', 'whose token it is', following(id))
  .option('--role <role>', `${ROLES.join(', ')}; may be repeated`, collectRoles)
  .option('--name <name>', 'the name to show for them', following(label))
  .option('--expires-in <duration>', 'how long it lasts, such as 12h (default: 30d)', parseDuration)
  .action(lazily(() => import('./commands/token.js')));

command('verify', 'check every stored score against one computed from scratch', 'verify --repair')
  .option('--repair', 'store the right figures')
  .addOption(spaceOption('check this space alone (default: all)'))
  .action(lazily(() => import('./commands/verify.js')));

const space = command('space', 'create and list spaces, and invite people to them', 'space list');
const spaceCommands = (): Promise<typeof SpaceCommands> => import('./commands/space.js');

command(
  'create <id>',
  'make a space for a team or a class',
  'space create year-9 --name "Year 9" --admin me',
  space,
)
  .option('--name <name>', 'what people call it (default: its id)', following(label))
  .option('--public', 'let anyone read it')
  .option('--admin <person>', "its first admin, by their token's subject", following(id))
  .action(lazily(async () => ({ run: (await spaceCommands()).create })));

command('list', 'list all spaces', 'space list --json', space)
  .option('--json', 'print each as a line of JSON')
  .action(lazily(async () => ({ run: (await spaceCommands()).list })));

command(
  'invite [id]',
  'print a link by which to join a space',
  'space invite year-9 --role contributor --uses 30',
  space,
)
  .addOption(spaceOption('the space, in place of [id]'))
  .option('--role <role>', `${ROLES.join(', ')}; may be repeated (default: none, to read)`, collectRoles)
  .option('--days <count>', 'how long it works (default: 7)', parseCount)
  .option('--uses <count>', 'how many people it lets in (default: 1)', parseCount)
  .option('--person <id>', 'sign its holder in as this person', following(id))
  .addOption(urlOption())
  .option('--json', 'print it as JSON')
  .action(lazily(async () => ({ run: (await spaceCommands()).invite })));

const receipts = command('receipts', 'export and verify trust receipts', 'receipts export run-1');

command(
  'export <session>',
  "write a session's chain for an auditor",
  'receipts export run-1 --output chain.json',
  receipts,
)
  .option('--output <file>', 'where to write it (default: standard output)')
  .addOption(spaceOption())
  .action(lazily(() => import('./commands/receipts-export.js')));

command(
  'verify <file>',
  'verify receipts, with no database',
  'receipts verify chain.json --public-key HEX --head HASH',
  receipts,
)
  .requiredOption(
    '--public-key <hex>',
    'a key that may have signed them; may be repeated',
    (text, earlier?: string[]) => [...(earlier ?? []), parseHex(text)],
  )
  .option('--head <hash>', "the session's last receipt, by which a missing end is noticed", parseHex)
  .addOption(new Option('--alone', 'check each receipt without its chain').conflicts('head'))
  .option('--json', 'print the result as JSON')
  .action(lazily(() => import('./commands/receipts-verify.js')));
