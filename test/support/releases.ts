import { readdirSync, readFileSync } from 'node:fs';
import { packagePath } from '../../src/common/package-path.js';

export const RELEASES = readdirSync(packagePath('test/fixtures/releases'));

export const keptBy = (release, file) =>
  readFileSync(packagePath(`test/fixtures/releases/${release}/${file}`), 'utf8');
