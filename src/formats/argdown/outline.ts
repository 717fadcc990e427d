import { badLine } from '../../common/errors.js';
import type { LinkFlags } from '../../debate/model/records.js';
import type { ImportNotes } from '../import-notes.js';
import { type InlineContent, readContent } from './content.js';
import { readData } from './data.js';
import { isLinkFlag, readLinkFlags, type LineRole } from './link-flags.js';
import { childRules, findRule, findToken, lineOf, type Rule } from './tree.js';

/** One place where a statement or an argument is written. */
export interface Occurrence {
  line: number;
  content?: InlineContent;
  data: [key: string, value: unknown][];
}

/** A statement or an argument. Everything written under one title is one element. */
export interface Element {
  id: string;
  /** With its brackets, because [A] and <A> differ. */
  title?: string;
  occurrences: Occurrence[];
  structure?: Structure;
}

/** A premise-conclusion structure, with the flags of each link that it stands for. */
interface Structure {
  /** They include the intermediate conclusions. */
  premises: Map<Element, LinkFlags>;
  conclusion: Element;
  conclusionFlags: LinkFlags;
}

export interface Relation {
  type: 'support' | 'attack' | 'undercut' | 'contradiction';
  from: Element;
  to: Element;
  flags: LinkFlags;
}

/** An element as one line names it, with the flags of the link that this line makes. */
interface Mention {
  element: Element;
  flags: LinkFlags;
}

// The grammar names a relation from the point of view of the indented line.
const RELATIONS: Record<string, { type: Relation['type']; towardsParent: boolean } | undefined> = {
  outgoingSupport: { type: 'support', towardsParent: true },
  outgoingAttack: { type: 'attack', towardsParent: true },
  outgoingUndercut: { type: 'undercut', towardsParent: true },
  incomingSupport: { type: 'support', towardsParent: false },
  incomingAttack: { type: 'attack', towardsParent: false },
  incomingUndercut: { type: 'undercut', towardsParent: false },
  contradiction: { type: 'contradiction', towardsParent: false },
};

/** Collects the elements of a file and their relations as written, paragraph by paragraph. */
export class Outline {
  readonly elements: Element[] = [];
  readonly relations: Relation[] = [];
  readonly #byTitle = new Map<string, Element>();
  #precedingArgument: Element | undefined;

  constructor(
    private readonly source: string,
    private readonly notes: ImportNotes,
    private readonly settings: { removesTags: boolean },
  ) {}

  addParagraph(rule: Rule): void {
    const preceding = this.#precedingArgument;
    this.#precedingArgument = undefined;
    if (rule.name === 'argument') this.#precedingArgument = this.#addElement(rule, 'paragraph').element;
    else if (rule.name === 'statement') this.#addElement(rule, 'paragraph');
    else if (rule.name === 'heading') this.notes.count('Headings, skipped');
    else if (rule.name === 'pcs') this.#addStructure(rule, preceding);
    else for (const item of childRules(rule).flatMap(childRules)) this.#addElement(item, 'paragraph');
  }

  #addElement(rule: Rule, role: LineRole, concludedBy?: Element): Mention {
    const head = findRule(rule, 'statementDefinition') ?? rule;
    const title = findToken(head, /(Definition|Reference)$/)?.image.replace(/:$/, '');
    const words = findRule(head, 'statementContent');
    const content = words && readContent(words, this.source, this.notes, this.settings);
    if (title === undefined && !content?.text) throw badLine(lineOf(rule), 'A statement has no text.');
    const dataToken = findToken(rule, /^Data$/);
    const data = dataToken ? readData(dataToken) : [];
    const flags = readLinkFlags(data, role, this.notes);
    const element = this.#elementCalled(title);
    element.occurrences.push({
      line: lineOf(rule),
      content,
      data: data.filter(([name]) => !isLinkFlag(name)),
    });
    this.#addRelations(rule, element, concludedBy);
    return { element, flags };
  }

  #elementCalled(title: string | undefined): Element {
    let element = title === undefined ? undefined : this.#byTitle.get(title);
    if (!element) {
      element = { id: `s${this.elements.length + 1}`, title, occurrences: [] };
      this.elements.push(element);
      if (title !== undefined) this.#byTitle.set(title, element);
    }
    return element;
  }

  #addRelations(rule: Rule, parent: Element, concludedBy?: Element): void {
    for (const relationRule of childRules(findRule(rule, 'relations'))) {
      const relation = RELATIONS[relationRule.name];
      const [childRule] = childRules(relationRule);
      if (!relation || !childRule) throw new Error(`Unknown Argdown relation ${relationRule.name}.`);
      const { type, towardsParent } = relation;
      const { element: child, flags } = this.#addElement(
        childRule,
        type === 'support' ? 'support' : 'attack',
      );
      // An undercut written beneath a conclusion is aimed at the inference that leads to it.
      const target = type === 'undercut' ? (concludedBy ?? parent) : parent;
      const [from, to] = towardsParent ? [child, target] : [parent, child];
      this.relations.push({ type, from, to, flags });
    }
  }

  #addStructure(rule: Rule, preceding: Element | undefined): void {
    if (preceding?.structure) {
      throw badLine(lineOf(rule), `${preceding.title ?? ''} already has a premise-conclusion structure.`);
    }
    const argument = preceding ?? this.#elementCalled(undefined);
    if (!preceding) argument.occurrences.push({ line: lineOf(rule), data: [] });

    const steps = childRules(rule).flatMap((part) => (part.name === 'pcsTail' ? childRules(part) : [part]));
    const numbered: Mention[] = [];
    for (const [index, step] of steps.entries()) {
      if (step.name === 'inference') {
        if (findRule(step, 'inferenceRules') ?? findToken(step, /^Data$/))
          this.notes.count('Rules and data of inferences, skipped');
        if (index < steps.length - 2) this.notes.count('Intermediate conclusions, read as premises');
        this.#addRelations(step, argument);
      } else {
        const concludedBy = steps[index - 1]?.name === 'inference' ? argument : undefined;
        const role = index === steps.length - 1 ? 'conclusion' : 'premise';
        numbered.push(...childRules(step).map((statement) => this.#addElement(statement, role, concludedBy)));
      }
    }
    const conclusion = numbered.pop();
    if (!conclusion) return;
    const premises = new Map<Element, LinkFlags>();
    for (const { element, flags } of numbered) premises.set(element, { ...premises.get(element), ...flags });
    argument.structure = { premises, conclusion: conclusion.element, conclusionFlags: conclusion.flags };
  }
}
