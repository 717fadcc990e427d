import { Tokens } from '../../access/tokens.js';
import type { Role } from '../../access/viewer.js';
import { readSettings } from '../../app/settings.js';
import { DAY_MS, systemClock } from '../../common/time.js';
import { print } from '../terminal.js';

interface Options {
  person: string;
  role?: Role[];
  name?: string;
  expiresIn?: number;
}

export async function run({ person, role = [], name, expiresIn = 30 * DAY_MS }: Options): Promise<void> {
  const tokens = await Tokens.open(readSettings(process.env), systemClock);
  print(await tokens.sign({ id: person, name, roles: role }, expiresIn));
}
