import { existsSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { expect, test } from 'vitest';
import { ROLES } from '../../src/access/viewer.js';
import { SETTING_NAMES } from '../../src/app/environment.js';
import { program } from '../../src/cli/program.js';
import { ERROR_CODES } from '../../src/common/errors.js';
import { LIMITS } from '../../src/common/limits.js';
import { packagePath } from '../../src/common/package-path.js';
import * as library from '../../src/library/index.js';
import { PAGES } from '../support/docs.js';

const firstCells = [...PAGES.values()].flatMap((text) => text.match(/^\|[^|]*/gm) ?? []);

test('each setting, limit, error code, role and export has one row in the docs', () => {
  const names = [...SETTING_NAMES, ...Object.keys(LIMITS), ...ERROR_CODES, ...ROLES, ...Object.keys(library)];
  const rowsOf = (name) => firstCells.filter((cell) => new RegExp(`\`${name}[\`(]`).test(cell)).length;
  expect(names.filter((name) => rowsOf(name) !== 1)).toEqual([]);
});

test('every link leads to a file, and to a heading that is there', () => {
  const anchorsOf = (path) =>
    (PAGES.get(path).match(/(?<=^#+ ).*/gm) ?? []).map((title) =>
      title
        .toLowerCase()
        .replace(/[^\w -]/g, '')
        .replaceAll(' ', '-'),
    );
  const broken = [...PAGES].flatMap(([path, text]) =>
    [...text.replace(/```[^]*?```|`[^`]*`/g, '').matchAll(/\]\((?!https?:)([^)#]*)#?([^)]*)\)/g)].flatMap(
      ([link, file, anchor]) => {
        const target = file ? join(dirname(path), file) : path;
        return existsSync(packagePath(target)) && (!anchor || anchorsOf(target).includes(anchor))
          ? []
          : `${path}: ${link}`;
      },
    ),
  );
  expect(broken).toEqual([]);
});

test("every command's help has an example of itself", () => {
  for (const command of program.commands.flatMap((each) => [each, ...each.commands])) {
    let help = '';
    command.configureOutput({ writeOut: (text) => (help += text) }).outputHelp();
    expect(help).toMatch(new RegExp(`Example:\\n  reasongraph (\\w+ )?${command.name()} `));
  }
});
