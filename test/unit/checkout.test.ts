import { execFileSync, spawnSync } from 'node:child_process';
import { copyFileSync, mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterEach, beforeEach, expect, test } from 'vitest';
import { parse } from 'yaml';
import { SETTING_NAMES } from '../../src/app/environment.js';
import { packagePath } from '../../src/common/package-path.js';

const read = (path) => readFileSync(packagePath(path), 'utf8');
const { start } = JSON.parse(read('package.json')).scripts;

let cwd;
beforeEach(() => void (cwd = mkdtempSync(join(tmpdir(), 'reasongraph-'))));
afterEach(() => rmSync(cwd, { recursive: true }));

test("under sh, the service takes the place of npm start's shell, and so gets its signals", () => {
  mkdirSync(join(cwd, 'dist/cli'), { recursive: true });
  writeFileSync(join(cwd, 'dist/cli/main.js'), 'console.error(`${process.pid}`, ...process.argv.slice(2))');
  const { pid, stderr } = spawnSync('sh', ['-c', start], { cwd, encoding: 'utf8' });
  expect(stderr).toBe(`${pid} serve --demo\n`);
});

test('for cmd.exe, which knows neither exec nor #, npm start hides the complaint and runs the same command', () => {
  expect(start).toMatch(/^exec (.+) # 2>nul \|\| \1$/);
});

test('a checkout keeps LF where git would write CRLF', () => {
  copyFileSync(packagePath('.gitattributes'), join(cwd, '.gitattributes'));
  writeFileSync(join(cwd, 'run'), 'a\nb\n');
  const env = { PATH: process.env.PATH };
  for (const words of ['init', 'add .', 'checkout-index --prefix=out/ run'])
    execFileSync('git', ['-c', 'core.autocrlf=true', ...words.split(' ')], { cwd, env, stdio: 'ignore' });
  expect(readFileSync(join(cwd, 'out/run'), 'utf8')).toBe('a\nb\n');
});

test('Compose passes the service every setting but those that are meant for the host', () => {
  const { neo4j, reasongraph } = parse(read('docker-compose.yml')).services;
  const passed = Object.keys(reasongraph.environment).filter(
    (name) => reasongraph.environment[name] === null,
  );
  expect(passed).toEqual(
    SETTING_NAMES.filter((name) => !/^(HOST|PORT|REASONGRAPH_TOKEN)$|NEO4J_|_DIR$/.test(name)),
  );
  expect([neo4j.env_file, reasongraph.env_file]).toEqual([undefined, undefined]);
});
