import type { ImportNotes } from '../import-notes.js';
import { type CitedSource, sourceOf } from './sources.js';

interface ClaimContent {
  text: string;
  evidence: CitedSource[];
}

const ESCAPE = /\\([()[\]*_\\])/g;
// The bounds keep the search linear when brackets are left open.
const LINK = /\[(?<words>(?:\\.|[^\\[\]]){0,2000})\]\((?<address>(?:\\.|[^\\()]|\([^()]{0,200}\)){1,9000})\)/;
const CITATION = / ?\[(?<cited>\d+)\]/;

const OLDER_MARKUP = new RegExp([ESCAPE, LINK, CITATION].map(({ source }) => source).join('|'), 'g');
const NEWER_MARKUP = new RegExp(CITATION, 'g');

/** Reads claims' words without their markup, and the sources that they cite. */
export class ContentReader {
  readonly #cited = new Set<CitedSource>();

  constructor(
    private readonly isNewer: boolean,
    private readonly sources: ReadonlyMap<number, CitedSource>,
    private readonly notes: ImportNotes,
  ) {}

  read(markup: string): ClaimContent {
    const evidence = new Map<string, CitedSource>();
    const add = (source: CitedSource): void => {
      const name = source.url ?? source.title;
      if (evidence.has(name)) this.notes.count('Sources that a claim cites again, skipped');
      else evidence.set(name, source);
    };
    const text = markup.replace(this.isNewer ? NEWER_MARKUP : OLDER_MARKUP, (found, ...rest: unknown[]) => {
      const { words = '', address, cited } = rest.at(-1) as Record<string, string | undefined>;
      if (address !== undefined) {
        add(sourceOf(unescaped(address).trim(), unescaped(words).trim(), this.notes));
        return unescaped(words);
      }
      if (cited === undefined) return unescaped(found);
      const source = this.sources.get(Number(cited));
      if (!source) {
        if (this.isNewer) this.notes.countNamed('Citations with no entry under Sources, kept as text', found);
        return found;
      }
      this.#cited.add(source);
      add(source);
      // The marker goes, because each export numbers the sources anew and a claim is known by its text.
      return '';
    });
    return { text: text.trim(), evidence: [...evidence.values()] };
  }

  countUncited(): void {
    this.notes.count('Sources that no claim cites, skipped', this.sources.size - this.#cited.size);
  }
}

function unescaped(markup: string): string {
  return markup.replace(ESCAPE, '$1');
}
