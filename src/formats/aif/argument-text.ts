import { caption } from '../../common/text.js';
import type { Scheme } from './schemes.js';

// Any number of schemes can share one long text. Quoting it in full would take memory quadratic in the file.
const QUOTE_CHARACTERS = 300;
const SIDE_CHARACTERS = 1_500;

const ENDS_SENTENCE = /[\p{Sentence_Terminal}…]["'’”»)]*$/u;

const WORDING = {
  SUPPORTS: { statement: 'Therefore:', scheme: 'This backs the inference from:' },
  OPPOSES: { statement: 'This counts against:', scheme: 'This undercuts the inference from:' },
};

/** Makes the text of a scheme that is an argument, such as "The lawn is wet. Therefore: It has rained." */
export function argumentTextMaker(
  texts: ReadonlyMap<string, string>,
  schemes: ReadonlyMap<string, Scheme>,
): (scheme: Scheme) => string {
  const quotes = new Map<string, string>();
  const quote = (id: string): string => {
    const quoted = quotes.get(id) ?? asSentence(texts.get(id) ?? '');
    quotes.set(id, quoted);
    return quoted;
  };
  const quoteAll = (ids: Iterable<string>): string => {
    let joined = '';
    for (const id of ids) {
      if (joined.length + quote(id).length > SIDE_CHARACTERS) return `${joined}…`;
      joined += `${quote(id)} `;
    }
    return joined.trimEnd();
  };
  return ({ stance, premises, targets }) => {
    const conclusionIds = [...targets.keys()].filter((id) => texts.has(id));
    const [firstTargetId = ''] = targets.keys();
    // Another scheme is named by its first premise. Its own text could rest on this one's, in a cycle.
    const [itsPremiseId] = schemes.get(firstTargetId)?.premises.keys() ?? [];
    const parts = [quoteAll(premises.keys())];
    if (conclusionIds.length > 0) parts.push(WORDING[stance].statement, quoteAll(conclusionIds));
    else if (itsPremiseId !== undefined) parts.push(WORDING[stance].scheme, quote(itsPremiseId));
    return parts.join(' ');
  };
}

function asSentence(text: string): string {
  const start = caption(text, QUOTE_CHARACTERS);
  return ENDS_SENTENCE.test(start) ? start : `${start.replace(/[,;:]$/, '')}.`;
}
