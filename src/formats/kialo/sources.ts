import { LIMITS } from '../../common/limits.js';
import { isSourceUrl } from '../../debate/model/inputs.js';
import type { EvidenceRecord } from '../../debate/model/records.js';
import { fittedSourceTitle } from '../fitting.js';
import type { ImportNotes } from '../import-notes.js';

export type CitedSource = Pick<EvidenceRecord, 'title' | 'url'>;

interface SourceEntry {
  address: string;
  quotation: string[];
}

const ENTRY = /^\s*\[(\d+)\]\s*(.*)/;
const WEB_SCHEME = /^https?:\/\//i;
// Kialo puts http:// before whatever is typed as a source, so a host needs a dot to count.
const WORDS_FOR_A_HOST = /^https?:\/\/[^./:]*\.?$/i;

function isAddress(text: string): boolean {
  const fits = text.length <= LIMITS.labelCharacters && text.isWellFormed();
  return fits && isSourceUrl(text) && !WORDS_FOR_A_HOST.test(text);
}

/** What is written of a source, as evidence. An address that we cannot use stays in the title. */
export function sourceOf(address: string, description: string, notes: ImportNotes): CitedSource {
  if (isAddress(address)) return { title: fittedSourceTitle(description || address, notes), url: address };
  notes.count('Sources with no usable address, kept by title');
  const title = [description, address.replace(WEB_SCHEME, '').trim()].filter(Boolean).join(' — ');
  return { title: fittedSourceTitle(title || 'Unnamed source', notes) };
}

/** The closing section's sources, by the number that claims cite. */
export function readSources(lines: readonly string[], notes: ImportNotes): Map<number, CitedSource> {
  const entries = new Map<number, SourceEntry>();
  let [current, latest]: [SourceEntry | undefined, number] = [undefined, 0];
  for (const line of lines) {
    const [, digits, address = ''] = ENTRY.exec(line) ?? [];
    const number = Number(digits);
    // A quotation can have footnotes. A true entry has an address, or at least the next number.
    const opensEntry = WEB_SCHEME.test(address)
      ? !WEB_SCHEME.test(entries.get(number)?.address ?? '')
      : !current || (number === latest + 1 && !entries.has(number));
    if (digits !== undefined && opensEntry) {
      [current, latest] = [{ address, quotation: [] }, number];
      entries.set(number, current);
    } else {
      current?.quotation.push(line);
    }
  }
  return new Map([...entries].map(([number, entry]) => [number, sourceOfEntry(entry, notes)]));
}

function sourceOfEntry({ address, quotation }: SourceEntry, notes: ImportNotes): CitedSource {
  const [firstWord = ''] = address.split(' ', 1);
  const url = isAddress(firstWord) ? firstWord : address;
  const description = [address.slice(url.length), ...quotation].join(' ').replace(/\s+/g, ' ').trim();
  return sourceOf(url, description, notes);
}
