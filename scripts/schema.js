// Writes the SDL from the classes in dist/. With --check, fails if the committed one differs.
import { readFileSync, writeFileSync } from 'node:fs';
import { printSdl } from '../dist/server/schema.js';

for (const [name, sdl] of Object.entries(printSdl())) {
  const file = `schema/${name}`;
  if (!process.argv.includes('--check')) {
    writeFileSync(file, sdl);
  } else if (readFileSync(file, 'utf8') !== sdl) {
    console.error(`${file} does not match the source. Run "npm run schema" and commit it.`);
    process.exitCode = 1;
  }
}
