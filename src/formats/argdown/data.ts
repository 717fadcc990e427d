import { badLine } from '../../common/errors.js';
import { DataPlugin, FrontMatterSettingsModes } from '../../vendor/argdown.js';
import { lineOf, nameOf, type Token } from './tree.js';

type Listener = (request: object, response: object, token: Token, parent: { data?: unknown }) => void;

const listeners = new DataPlugin().tokenListeners as unknown as Record<'Data' | 'FrontMatter', Listener>;

const REQUEST = {
  data: { frontMatterSettingsMode: FrontMatterSettingsModes.IGNORE, switchToBlockFormatIfMultiline: true },
};

/** The keys and values of a `{data}` block or of the front matter, which are YAML. */
export function readData(token: Token): [key: string, value: unknown][] {
  const isFrontMatter = nameOf(token) === 'FrontMatter';
  const subject = isFrontMatter ? 'The front matter' : 'The data in braces';
  const parent: { data?: unknown } = {};
  try {
    listeners[isFrontMatter ? 'FrontMatter' : 'Data'](REQUEST, {}, token, parent);
  } catch (error) {
    const { reason = 'it is nested too deeply', mark } = error as {
      reason?: string;
      mark?: { line: number };
    };
    // A brace alone on its line is cut off before the YAML is read.
    const line = lineOf(token) + (token.image.startsWith('{\n') ? 1 : 0) + (mark?.line ?? 0);
    const hint = isFrontMatter ? '' : ' For a brace in text write \\{.';
    throw badLine(Math.min(line, token.endLine), `${subject} is not valid YAML: ${reason}.${hint}`);
  }
  const data = parent.data ?? {};
  if (typeof data !== 'object' || Array.isArray(data)) {
    throw badLine(lineOf(token), `${subject} must be pairs of "name: value".`);
  }
  return Object.entries(data);
}
