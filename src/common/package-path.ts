import { readFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';

/** The path of a file that ships with the package. `src/` and `dist/` lie equally deep. */
export function packagePath(relativePath: string): string {
  return fileURLToPath(new URL(`../../${relativePath}`, import.meta.url));
}

export function readManifest(): Record<'version' | 'description', string> {
  return JSON.parse(readFileSync(packagePath('package.json'), 'utf8')) as ReturnType<typeof readManifest>;
}
