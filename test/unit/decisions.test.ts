import fc from 'fast-check';
import MarkdownIt from 'markdown-it';
import { describe, expect, it } from 'vitest';
import { leaderOf, marginOf, stateOf } from '../../src/decisions/core/margins.js';
import { readDebate, writeDebate } from '../../src/library/index.js';
import { argument, belief, range } from '../support/debates.js';

const options = (...standings) => standings.map((standing, n) => ({ id: `o${n}`, standing, hasVotes: true }));
const bare = (standing) => ({ id: 'bare', standing, hasVotes: false });

describe('margins', () => {
  it.each([
    ['five points lead', options(75, 70, 10), 'o0'],
    ['five points lead, whatever the doubles make of them', options(70.1, 65.1), 'o0'],
    ['less is too close to call', options(75, 70.01), undefined],
    ['so is a tie', options(75, 75), undefined],
    ['alone, it must beat 50', options(54.9), undefined],
    ['alone, 55 leads', options(55), 'o0'],
    ['the least bad leads', options(30, 10), 'o0'],
    ['an option with no votes does not lead', [bare(99)], undefined],
    ['nor count against another', [bare(99), ...options(60)], 'o0'],
    ['nor does a held one', [{ ...options(99)[0], id: 'held', held: true }, ...options(60)], 'o0'],
    ['nothing leads among none', [], undefined],
  ])('%s', (_, given, expected) => expect(leaderOf(given)?.id).toBe(expected));

  it('are taken against the best other option, and that of none against the best', () => {
    const given = [...options(70, 60), bare(80)];
    expect([...given, undefined].map((option) => marginOf(given, option))).toEqual([10, -10, 10, -20]);
  });

  it('make a decision stale at ten points below what they were, and no longer once they recover', () => {
    const stateAt = (standing) =>
      stateOf({ options: options(standing, 50), latest: { chosenId: 'o0', margin: 20.1 } });
    expect([70.1, 60.2, 60.1, 90].map(stateAt)).toEqual(['DECIDED', 'DECIDED', 'STALE', 'DECIDED']);
  });
});

describe('a report', () => {
  const now = new Date('2026-06-01');
  const renderer = new MarkdownIt({ html: true, linkify: false });
  const votes = (count) => range(count).map((n) => ({ personId: `p${n}`, direction: 'UP' }));
  const reason = (id, stance, toId, fields) => ({
    statement: argument(id, { text: id, ...fields }),
    link: { fromId: id, toId, stance },
  });
  const debateOf = (beliefs, reasons, questions) => ({
    statements: [...beliefs, ...reasons.map(({ statement }) => statement)],
    links: reasons.map(({ link }) => link),
    questions,
  });
  const section = (report, heading) => report.split(`## ${heading}\n\n`)[1].split(/\n\n(?:## |---)/)[0];

  /** The text stands in every place that a user's text can. */
  function reportWith(text) {
    const evidence = [{ id: 'e', title: text, url: 'https://example.org/a_(b)?c=<d>&amp;e' }];
    const decision = {
      id: 'd',
      chosenId: 'b',
      rationale: text,
      at: now,
      margin: 0,
      report: { text, options: [], optionCount: 0, hasVotes: true },
    };
    const reasons = [
      reason('a', 'SUPPORTS', 'b', { text, evidence, votes: votes(3) }),
      reason('o', 'OPPOSES', 'a', { text }),
    ];
    const questions = [{ id: 'q', text, optionIds: ['b'], decisions: [decision] }];
    return renderer.render(
      writeDebate(debateOf([belief('b', { text }), belief('c', { text })], reasons, questions), 'markdown', {
        now,
      }),
    );
  }

  it("keeps users' text as text", () => {
    const plain = reportWith('PLAIN');
    expect(plain).toContain('<a href="https://example.org/a_(b)?c=%3Cd%3E&amp;amp;e">PLAIN</a>');
    const pieces = [
      ...'\\`*_[]()<>#|~&$@!-+=:;"',
      '1.',
      '2)',
      '---',
      '    ',
      '<b>',
      '&amp;',
      '![a](b)',
      '```',
      'http://a.b',
      'x',
      ' ',
    ];
    const texts = fc
      .array(fc.constantFrom(...pieces), { minLength: 1, maxLength: 6 })
      .map((parts) => parts.join(''))
      .filter((text) => /[^\s.]\s*$/.test(text));
    fc.assert(
      fc.property(texts, (text) => {
        const shown = renderer.utils.escapeHtml(text.replace(/\s+/g, ' ').trim());
        expect(reportWith(text)).toBe(plain.replaceAll('PLAIN', () => shown));
      }),
      { numRuns: 500, seed: 1 },
    );
    const tags = (html) => html.match(/<\/?\w+/g).filter((tag) => !['<p', '</p', '<br'].includes(tag));
    expect(tags(reportWith('One\n\n# Two\r\n===\n    - three\n| a | b |\n|---|---|'))).toEqual(tags(plain));
  });

  it('lists the objections that harm the belief and have no answer, at any depth', () => {
    const reasons = [
      reason('pro', 'SUPPORTS', 'b'),
      reason('deep', 'OPPOSES', 'pro', { votes: votes(2) }),
      reason('answered', 'OPPOSES', 'b'),
      reason('answer', 'OPPOSES', 'answered'),
      reason('open', 'OPPOSES', 'b'),
      reason('held answer', 'OPPOSES', 'open', { held: true }),
    ];
    const report = writeDebate(debateOf([belief('b')], reasons), 'markdown', { now });
    expect(section(report, 'Objections that nobody has answered')).toBe(
      '- Against “pro”: deep (2 up, 0 down)\n- open',
    );
    expect(report).not.toContain('held answer');
  });

  const reportOn = (ids, reasons, more = []) => {
    const debate = debateOf(
      ids.map((id) => belief(id, { text: id })),
      reasons,
      [{ id: 'q', text: 'Which?', optionIds: ids }],
    );
    return writeDebate({ ...debate, links: [...debate.links, ...more] }, 'markdown', { now });
  };
  const backed = (count) => ({ votes: votes(count), authorId: 'ann' });

  it('follows a statement that bears on two options through both', () => {
    const reasons = [
      reason('shared', 'SUPPORTS', 'A', backed(3)),
      reason('a', 'SUPPORTS', 'A', backed(1)),
      ...['b1', 'b2'].map((id) => reason(id, 'SUPPORTS', 'B', backed(2))),
    ];
    const report = reportOn(['A', 'B'], reasons, [{ fromId: 'shared', toId: 'B', stance: 'OPPOSES' }]);
    expect(report).toContain('The leader is “A”');
    expect(section(report, 'What would change the result')).toMatch(
      /^- If “shared” proves false, “A” would fall from \d+ to \d+, and “B” would rise from \d+ to \d+\. Then “B” would lead\./,
    );
    expect(report).not.toContain('None of these');
  });

  it('does not call a lone option that is rejected too close to call', () => {
    const report = reportOn(['A'], [reason('no', 'OPPOSES', 'A', backed(8))]);
    expect(report).toContain('No option leads: “A” would need a standing of 55.');
    expect(report).toMatch(/If “no” proves false, “A” would rise from \d+ to 50\./);
  });

  it('stays one page, and tells of a leader that bare options outrank', () => {
    const beliefs = range(40).map((n) => belief(`b${n}`, { text: `Option ${n}` }));
    const reasons = [
      ...range(500).map((n) =>
        reason(`r${n}`, 'SUPPORTS', `b${1 + (n % 39)}`, { coherence: 100, linkage: 100 }),
      ),
      reason('voted', 'SUPPORTS', 'b0', { votes: votes(3), authorId: 'ann' }),
    ];
    const report = writeDebate(
      debateOf(beliefs, reasons, [{ id: 'q', text: 'Which?', optionIds: beliefs.map(({ id }) => id) }]),
      'markdown',
      { now },
    );
    expect(report).toMatch(/The leader is “Option 0”[^]*Not shown: 31 options/);
    expect(report.split('\n').length).toBeLessThan(120);
  });
});

describe('a question in JSON', () => {
  const read = (question) =>
    readDebate(
      JSON.stringify(
        {
          format: 'reasongraph',
          version: 1,
          statements: [belief('b'), argument('a')],
          questions: [
            { id: 'first', text: 'Which?' },
            { id: 'q', text: 'Which?', ...question },
          ],
        },
        null,
        1,
      ),
    );

  it.each([
    [{ optionIds: ['b', 'a'] }, /^Line \d+: questions\[1\]\.optionIds\[1\] must name a belief of this file/],
    [{ id: 'first' }, /^Line \d+: questions\[1\]\.id must be unique/],
    [{ createdAt: '2999-01-01' }, /createdAt must not be in the future/],
    [
      { decisions: [{ id: 'd', rationale: 'Why', at: '2020-01-01', margin: 0 }] },
      /decisions\[0\]\.report must be an object/,
    ],
  ])('is refused with %j', (question, message) => expect(read(question)).rejects.toThrow(message));
});
