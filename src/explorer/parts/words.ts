/** `EVIDENCE_ADDED` and `evidenceAdded` both become "Evidence added". */
export function inWords(name: string): string {
  const words = name.replace(/(?<=[a-z])(?=[A-Z])|_/g, ' ').toLowerCase();
  return words.charAt(0).toUpperCase() + words.slice(1);
}

export function shortened({ title, text }: { title?: string | null; text: string }, length = 110): string {
  const characters = Array.from((title ?? text).slice(0, 2 * length + 1));
  if (characters.length <= length) return characters.join('');
  // It ends at a word, unless that would lose much.
  return `${characters
    .slice(0, length)
    .join('')
    .replace(/\s+\S{0,12}$/, '')}…`;
}

/** As the service rounds: 81.49999999999999 is 81.5, and so 82. */
export function whole(figure: number): number {
  return Math.round(Math.round(figure * 1e9) / 1e9);
}

/** Points gained or lost, to one decimal. What rounds to nothing has no sign. */
export function signed(points: number): string {
  const size = Math.abs(points).toFixed(1);
  return Number(size) === 0 ? size : `${points > 0 ? '+' : '−'}${size}`;
}

export function counted(count: number, one: string, many = `${one}s`): string {
  return `${count.toLocaleString('en')} ${count === 1 ? one : many}`;
}

export function dayOf(instant: string): string {
  return new Date(instant).toLocaleDateString(undefined, { dateStyle: 'medium' });
}

export function momentOf(instant: string): string {
  return new Date(instant).toLocaleString(undefined, { dateStyle: 'medium', timeStyle: 'short' });
}

export function nameOf({ id, name }: { id: string; name: string | null }): string {
  return name ?? id;
}

/** "Topic 2" comes before "Topic 10". */
export const byName = (a: { name: string }, b: { name: string }): number =>
  a.name.localeCompare(b.name, undefined, { numeric: true });

export const SIDES = { SUPPORTS: 'pro', OPPOSES: 'con' } as const;
export type Stance = keyof typeof SIDES;

/** Lists of prerequisites often name their topics as Wikipedia's addresses do. */
export function topicName({ name }: { name: string }): string {
  return name.replace(/(?<=[^\s_])_(?=[^\s_])/g, ' ');
}
