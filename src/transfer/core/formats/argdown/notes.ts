import { plural } from '../../../../common/plural.js';

const NAMES_SHOWN = 8;

const SENTENCES = {
  frontMatter: (n) => `Skipped ${plural(n, 'setting')} of the front matter`,
  heading: (n) => `Skipped ${plural(n, 'heading')}`,
  inferenceRule: (n) => `Skipped the rule or data of ${plural(n, 'inference')}`,
  unknownKey: (n) => `Skipped ${plural(n, 'data value')} that scoring does not use`,
  replacedValue: (n) => `Replaced ${plural(n, 'data value')} by a later one under the same title`,
  extraText: (n) => `Skipped ${plural(n, 'further text')} under a title that has several`,
  titleAsText: (n) => `Used the title as the text of ${plural(n, 'statement')} with none`,
  untitledArgument: (n) => `Named ${plural(n, 'untitled argument')} after the conclusion`,
  bareUrl: (n) => `Kept ${plural(n, 'bare URL')} as text, though // starts a comment in Argdown`,
  localLink: (n) => `Kept only the text of ${plural(n, 'link')} with no http or https address`,
  intermediate: (n) =>
    `Read ${plural(n, 'intermediate conclusion')} as support for the argument, like a premise`,
  undercut: (n) => `Read ${plural(n, 'undercut')} as opposition`,
  contradiction: (n) => `Read ${plural(n, 'contradiction')} as opposition both ways`,
  movedToConclusion: (n) => `Moved ${plural(n, 'relation')} from an argument to its conclusion`,
  restatedSupport: (n) =>
    `Skipped ${plural(n, 'relation')} that a premise-conclusion structure already gives`,
  sketchedAttack: (n) =>
    `Skipped ${plural(n, 'attack')} on an argument by a statement that attacks its premise`,
} satisfies Record<string, (count: number) => string>;

type Topic = keyof typeof SENTENCES;

/** Counts what the reader skips or reshapes. */
export class Notes {
  readonly #tallies = new Map<string, { count: number; names: Set<string> }>();

  add(topic: Topic, name?: string): void {
    const tally = this.#tallies.get(topic) ?? { count: 0, names: new Set() };
    this.#tallies.set(topic, tally);
    tally.count++;
    if (name !== undefined) tally.names.add(name);
  }

  sentences(): string[] {
    return Object.entries(SENTENCES).flatMap(([topic, sentence]) => {
      const tally = this.#tallies.get(topic);
      return tally ? [`${sentence(tally.count)}${listNames([...tally.names])}.`] : [];
    });
  }
}

function listNames(names: readonly string[]): string {
  if (names.length === 0) return '';
  return ` (${names.slice(0, NAMES_SHOWN).join(', ')}${names.length > NAMES_SHOWN ? ', …' : ''})`;
}
