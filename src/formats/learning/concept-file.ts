import { z } from 'zod';
import { groupBy } from '../../common/collections.js';
import { badLine, PublicError } from '../../common/errors.js';
import { connectedGroups } from '../../common/graph.js';
import { caption } from '../../common/text.js';
import {
  type BundleRecord,
  CONCEPT_LINK_TYPES,
  type ConceptLinkKey,
  conceptLinkKey,
  type ConceptLinkRecord,
  type ConceptRecord,
  DEFAULT_INFERENCE,
} from '../../concepts/core/records.js';
import { ImportNotes, MANY_NAMES } from '../import-notes.js';
import type { ConceptFile, Located } from './learning-file.js';
import { twinsAmong } from './names.js';
import { choice, compact, limitEntries, type LineFinder, typedFraction, typedOrBlank } from './values.js';

const NAMED_STRENGTHS = new Map([
  ['hard', 0.4],
  ['soft', 0.2],
]);

export const linkType = typedOrBlank(
  choice(CONCEPT_LINK_TYPES, {
    prerequisite: 'PREREQUISITE_OF',
    prereq: 'PREREQUISITE_OF',
    component: 'COMPONENT_OF',
    partof: 'COMPONENT_OF',
    related: 'RELATED_TO',
  }),
);

export const linkStrength = typedOrBlank(
  z.preprocess(
    (value) => (typeof value === 'string' ? (NAMED_STRENGTHS.get(value.toLowerCase()) ?? value) : value),
    typedFraction,
  ),
);

type GivenLink = Pick<ConceptLinkKey, 'fromId' | 'toId'> & Partial<ConceptLinkRecord>;

/** Gathers what a reader finds, so that nothing is there twice and no link leads to its own start. */
export class ConceptFileBuilder {
  readonly notes = new ImportNotes();
  private readonly concepts = new Map<string, Located<ConceptRecord>>();
  private readonly links = new Map<string, Located<ConceptLinkRecord>>();
  private readonly bundles = new Map<string, Located<BundleRecord>>();
  private entries = 0;

  addConcept(concept: ConceptRecord, line: LineFinder): void {
    limitEntries(++this.entries);
    this.addOnce(this.concepts, 'concept', concept.id, { value: compact(concept), line });
  }

  /** For a list of links, where a concept has a row for each of its prerequisites. */
  mentionConcept(concept: ConceptRecord, line: LineFinder): void {
    if (this.concepts.get(concept.id)?.value.name !== concept.name) this.addConcept(concept, line);
  }

  addBundle(bundle: BundleRecord, line: LineFinder): void {
    limitEntries((this.entries += 1 + bundle.required.length));
    this.addOnce(this.bundles, 'bundle', bundle.name, { value: bundle, line });
  }

  addLink({ fromId, toId, type = 'PREREQUISITE_OF', inferenceStrength }: GivenLink, line: LineFinder): void {
    limitEntries(++this.entries);
    const value = { fromId, toId, type, inferenceStrength: inferenceStrength ?? DEFAULT_INFERENCE[type] };
    const key = conceptLinkKey(value);
    const earlier = this.links.get(key)?.value;
    if (fromId === toId) this.notes.count('Links from a concept to itself skipped');
    else if (!earlier) this.links.set(key, { value, line });
    else if (earlier.inferenceStrength === value.inferenceStrength)
      this.notes.count('Repeated links skipped');
    else this.notes.count('Repeated links with another strength skipped');
  }

  build(format: string, linksOnly: boolean): ConceptFile {
    if (this.entries === 0)
      throw new PublicError('BAD_USER_INPUT', 'The file holds no concepts and no links.');
    this.noteTwinsAndCycles();
    return {
      kind: 'concepts',
      format,
      concepts: [...this.concepts.values()],
      links: [...this.links.values()],
      bundles: [...this.bundles.values()],
      linksOnly,
      notes: this.notes.list(),
    };
  }

  private noteTwinsAndCycles(): void {
    const links = Array.from(this.links.values(), ({ value }) => value);
    for (const twins of twinsAmong([
      ...this.concepts.keys(),
      ...links.flatMap(({ fromId, toId }) => [fromId, toId]),
    ]))
      this.notes.countNamed('Concepts whose ids differ only in case or spacing, kept apart', twins);
    const dependents = groupBy(
      links.filter(({ type }) => type === 'PREREQUISITE_OF'),
      ({ fromId }) => fromId,
    );
    for (const group of connectedGroups(
      dependents.keys(),
      (id) => dependents.get(id)?.map(({ toId }) => toId) ?? [],
    ))
      for (const id of group.length > 1 ? group : [])
        this.notes.countNamed(
          'Concepts that need each other in a cycle, kept',
          this.concepts.get(id)?.value.name ?? id,
          MANY_NAMES,
        );
  }

  private addOnce<Value>(
    all: Map<string, Located<Value>>,
    what: string,
    key: string,
    entry: Located<Value>,
  ): void {
    const earlier = all.get(key);
    if (!earlier) all.set(key, entry);
    else if (JSON.stringify(earlier.value) === JSON.stringify(entry.value)) {
      this.notes.count(`Repeated ${what}s skipped`);
    } else {
      const cause = `The ${what} "${caption(key)}" is there twice, and differs from line ${earlier.line() ?? '?'}.`;
      throw badLine(entry.line(), cause);
    }
  }
}
