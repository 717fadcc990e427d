import { append, byId } from '../../common/collections.js';
import { badLine } from '../../common/errors.js';
import type { Link } from '../../debate/model/records.js';
import { cleanText } from '../plain-text.js';
import type { Draft, DraftStatement } from '../draft.js';
import { fittedText } from '../fitting.js';
import { ImportNotes } from '../import-notes.js';
import { type Claim, splitClaims } from './claims.js';
import { ContentReader } from './content.js';
import { headingOf } from './headings.js';
import { layoutOf } from './layout.js';
import { markupOf, resolveReferences, textFromElsewhere } from './references.js';
import { readSources } from './sources.js';

const HEADER =
  /^\s*(Discussion (Title|Name)|Diskussions(name|titel)|(Nombre|Título) del debate|(Nom|Titre) du débat) ?:/i;
const ARGDOWN_LINE = /^\s+[-+] |^\s*[[<][^\]>]+[\]>]:/;
const OPENING_CHARACTERS = 5000;

/** By its header, or in any other language by its first claims. */
export function isKialo(text: string): boolean {
  const opening = cleanText(text.trimStart().slice(0, OPENING_CHARACTERS)).normalize();
  if (HEADER.test(opening)) return true;
  const lines = opening.split('\n');
  const [first, second] = lines.flatMap((line) => headingOf(line.trimEnd()) ?? []);
  if (first?.number !== '1') return false;
  if (second?.number !== '1.1') return first.isBare && !!first.role;
  // An unknown label is refused by name. But with a list of reasons, the file may be Argdown with numbered paragraphs.
  const isLabelled = second.label !== undefined && !lines.some((line) => ARGDOWN_LINE.test(line));
  return second.role !== undefined || second.isBare || isLabelled;
}

export function readKialo(text: string): Draft {
  const notes = new ImportNotes();
  const clean = cleanText(text);
  assertOneDiscussion(clean);
  const layout = layoutOf(clean);
  const claims = splitClaims(layout, notes);
  const contents = new ContentReader(layout.isNewer, readSources(layout.sources, notes), notes);
  const originals = resolveReferences(claims);
  const originalOf = (claim: Claim): Claim => originals.get(claim) ?? claim;

  const answered = new Set(claims.flatMap((claim) => (isReason(claim) ? (claim.parent ?? []) : [])));
  const referredTo = new Set(originals.values());
  const asked = new Set(claims.map((claim) => (isReason(claim) ? undefined : claim.parent)));
  const beliefs = new Set(claims.filter((claim) => !isReason(claim)).map(originalOf));

  const statements: DraftStatement[] = [];
  const links: Link[] = [];
  const theses = new Map<Claim, string[]>();
  for (const claim of claims) {
    const isNeeded = answered.has(claim) || referredTo.has(claim);
    if (originals.get(claim)) {
      notes.count('Linked claims, read as one statement with several links');
    } else if (originals.has(claim) && !isNeeded) {
      notes.countNamed('Links to a claim that is not in the file, skipped', `line ${claim.line}`);
      continue;
    } else if (!isReason(claim) && asked.has(claim) && !isNeeded) {
      continue;
    } else {
      if (originals.has(claim)) notes.count('Links to a missing claim, kept as text for their replies');
      statements.push(statementOf(claim, beliefs.has(claim), contents, notes));
    }
    if (claim.parent && !isReason(claim)) append(theses, originalOf(claim.parent), idOf(originalOf(claim)));
    if (claim.parent && isReason(claim)) {
      const stance = claim.role === 'pro' ? 'SUPPORTS' : 'OPPOSES';
      links.push({ fromId: idOf(originalOf(claim)), toId: idOf(originalOf(claim.parent)), stance });
    }
  }
  const drafted = byId(statements);
  const questions = Array.from(theses, ([claim, ids]) => {
    const { fields } = drafted.get(idOf(claim)) ?? statementOf(claim, true, contents, notes);
    // A thesis that only refers to another question has no belief.
    const optionIds = [...new Set(ids)].filter((id) => drafted.get(id)?.fields.kind === 'BELIEF');
    return { id: idOf(claim), text: fields.text as string, optionIds };
  });
  contents.countUncited();
  return { statements, links, questions, notes: notes.list() };
}

/** A second export, pasted beneath the first, would be read as part of its last claim or source. */
function assertOneDiscussion(text: string): void {
  let hasClaims = false;
  let headerLine: number | undefined;
  for (const [index, line] of text.split('\n').entries()) {
    const heading = headingOf(line.trimEnd());
    if (!heading) {
      if (hasClaims && HEADER.test(line.normalize())) headerLine = index + 1;
      continue;
    }
    if (headerLine !== undefined && heading.number === '1') {
      throw badLine(headerLine, 'A second Kialo discussion begins here. Save each in a file of its own.');
    }
    [hasClaims, headerLine] = [true, undefined];
  }
}

function isReason({ role, parent }: Claim): boolean {
  return parent !== undefined && (role === 'pro' || role === 'con');
}

/** Kialo's numbers are positions, so they are neither an id nor a key. */
function idOf({ line }: Claim): string {
  return `line ${line}`;
}

function statementOf(
  claim: Claim,
  isBelief: boolean,
  contents: ContentReader,
  notes: ImportNotes,
): DraftStatement {
  const markup = markupOf(claim);
  const borrowed = textFromElsewhere(markup);
  if (borrowed !== undefined) notes.count('Claims from other discussions, kept with their text');
  const { text, evidence } = contents.read(borrowed ?? markup);
  const fields = { kind: isBelief ? 'BELIEF' : 'ARGUMENT', text: fittedText(text, notes), evidence };
  return { id: idOf(claim), line: claim.line, fields };
}
