// What programs can rely on beside the schema, one name a line, as the build has it.
import { readFileSync } from 'node:fs';
import { SETTING_NAMES } from '../dist/app/environment.js';
import { program } from '../dist/cli/program.js';
import { packagePath } from '../dist/common/package-path.js';
import * as library from '../dist/library/index.js';

function usagesOf(command, parent = []) {
  const words = [...parent, command.name()];
  return [
    words.join(' '),
    ...command.options.map(({ long }) => [...words, long].join(' ')),
    ...command.commands.flatMap((each) => usagesOf(each, words)),
  ];
}

export function surfaceOf() {
  const { exports } = JSON.parse(readFileSync(packagePath('package.json'), 'utf8'));
  return [
    ...usagesOf(program).map((usage) => `command ${usage}`),
    ...SETTING_NAMES.map((name) => `setting ${name}`),
    ...Object.keys(exports).map((path) => `entry ${path}`),
    ...Object.keys(library).map((name) => `export ${name}`),
  ].sort();
}
