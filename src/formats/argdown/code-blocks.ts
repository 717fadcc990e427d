import { badLine } from '../../common/errors.js';
import { cleanText } from '../plain-text.js';

const FENCE = /^(\s*)(`{3,}|~{3,})\s*(.*)$/;
const ARGDOWN = /^\{?\s*\.?argdown(?:-map)?(?![\w-])/i;
const ANY_ARGDOWN_FENCE = /^[ \t\uFEFF]*(?:```|~~~)[`~ {.]*argdown/im;

export function hasArgdownBlocks(text: string): boolean {
  return ANY_ARGDOWN_FENCE.test(text);
}

/** The `argdown` and `argdown-map` blocks of a Markdown page. All else is blanked, so that each line keeps its number. */
export function argdownBlocksOf(page: string): { text: string; count: number } {
  let open: { fence: string; indent: number; line: number; isArgdown: boolean } | undefined;
  let [count, place] = [0, 'text' as 'start' | 'front matter' | 'text'];
  const lines = cleanText(page)
    .split('\n')
    .map((line, index) => {
      const [, indent = '', fence, info = ''] = FENCE.exec(line) ?? [];
      if (!open) {
        if (fence) open = { fence, indent: indent.length, line: index + 1, isArgdown: ARGDOWN.test(info) };
        if (open?.isArgdown) place = ++count > 1 ? 'start' : 'text';
        return '';
      }
      if (fence?.startsWith(open.fence) && info === '') open = undefined;
      if (!open?.isArgdown) return '';
      // The blocks are read as one file, which can have only the first one's front matter.
      const isRule = line.trim() === '===';
      const isSkipped = place === 'front matter' || (place === 'start' && isRule);
      if (line.trim() !== '')
        place = isSkipped && !(place === 'front matter' && isRule) ? 'front matter' : 'text';
      return isSkipped ? '' : line.slice(Math.min(open.indent, line.search(/\S|$/)));
    });
  if (open?.isArgdown)
    throw badLine(open.line, 'This block of Argdown is never closed. The file may be cut short.');
  return { text: lines.join('\n'), count };
}
