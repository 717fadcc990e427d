import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { PublicError } from '../../src/common/errors.js';
import { readArgdown } from '../../src/formats/argdown/read.js';
import type { Draft } from '../../src/formats/draft.js';

function outcome(text: string): Draft | PublicError {
  try {
    return readArgdown(text);
  } catch (error) {
    if (error instanceof PublicError) return error;
    throw error;
  }
}

function expectError(text: string, line: number, cause: string): void {
  expect(outcome(text)).toMatchObject({
    code: 'BAD_USER_INPUT',
    details: { line },
    message: expect.stringContaining(cause),
  });
}

describe('an error in Argdown gets its line and cause', () => {
  it.each([
    ['  + in snake_case\n  + next', 2, 'as in snake_case, write snake\\_case'],
    ['  + 2*3', 2, 'write 2\\*3'],
    ['  + **bold', 2, '"**" starts bold text that is never closed'],
    ['  + cited [1] here', 2, '"[1]" reads as a title'],
    ['  + x < y and z > y', 2, 'write \\< to keep the bracket'],
    ['  + [B] is so', 2, 'Text follows the reference "[B]"'],
    ['  + ends in \\', 2, 'A backslash ends the line'],
    ['  +\n  - b', 2, 'A statement has no text'],
    ['- b', 2, 'must be indented'],
    ['\n  + b', 3, 'no empty line before it'],
    ['    + b\n  + c', 3, 'in line with the relations beside it'],
    ['[B]: b', 2, '"[B]:" needs an empty line'],
    ['# Heading', 2, 'A heading needs an empty line'],
    ['* item', 2, 'A list needs an empty line'],
    ['  >< <B>', 2, 'only a statement can stand here'],
    ['\n(1) p\n(2) c', 4, 'a line of ----'],
    ['\n(1) p\n----', 4, 'a numbered conclusion'],
    ['\n(1) p\n---\nrule\n---\n(2) c', 4, 'two hyphens, not three'],
    ['\n<B>\n\n(1) p\n----\n(2) c\n\n<B>\n\n(1) q\n----\n(2) c', 11, '<B> already has a premise-conclusion'],
    ['  + the set {a} is small', 2, 'Braces hold data'],
    ['  + b {coherence: 8', 2, 'never closed'],
    ['\n{prior: 1}', 3, 'must follow a statement'],
    ['{\nprior: 1\nprior: 2\n}', 4, 'not valid YAML: duplicated mapping key'],
    ['{\njust words\n}', 2, 'must be pairs'],
    ['  + b {id: x}\n  + c {id: x}', 3, 'The statement on line 2 has the same id'],
    ['  + b {id: [x]}', 2, 'An id must be a word or a number'],
    ['\n===\ntitle: Late\n===', 3, 'must open the file'],
  ])('%j', (rest, line, cause) => {
    expectError(`[A]: a\n${rest}`, line, cause);
  });

  it('in the front matter', () => {
    expectError('===\na: 1\na: 2\n===\n\n[A]: a', 3, 'The front matter is not valid YAML');
    expectError('===\na: 1\n\n[A]: a', 1, 'no closing ===');
  });
});

describe('a file that is no debate is refused', () => {
  it.each([
    ['', 'no statements'],
    [' \n\n// only a comment', 'no statements'],
    ['===\ntitle: Empty\n===\n', 'no statements'],
    ['# Notes\n\nSome prose.\n\nMore prose.', 'does not look like a debate'],
    ['first_name,age\nAda,36', 'does not look like a debate'],
    ['[section]\nkey=value', 'does not look like a debate'],
    ['["a", "b"]', 'does not look like a debate'],
    ['<!DOCTYPE html>\n<p>Note</p>: text', 'HTML or XML'],
  ])('%j', (text, cause) => {
    expectError(text, 1, cause);
  });
});

describe('a file that would overwhelm the library is refused', () => {
  it('for its depth', () => {
    const chain = Array.from({ length: 2000 }, (_, depth) => `${' '.repeat(depth + 1)}+ reason`);
    expectError(`[A]: a\n${chain.join('\n')}`, 102, 'nested more than 100 deep');
  });

  it.each([
    ['  + a [x] b\n', 'reads as a title'],
    ['  + a_b\n', 'snake_case'],
  ])('at the first of many errors: %j', (line, cause) => {
    expectError(`[A]: a\n${line.repeat(20_000)}`, 2, cause);
  });

  it.each(['[', '<', '{', '/*', '<!--', '#('])('for its unclosed %s', (mark) => {
    expectError(`[A]: ${`${mark} `.repeat(200_000)}`, 1, `Too many "${mark}"`);
  });

  it('for its number of tokens', () => {
    expectError(`[A]: ${','.repeat(3_000_000)}`, 1, 'over 2,500,000 punctuation marks');
  });
});

it('reads any mix of syntax into a sound draft, or refuses it with a line', () => {
  const piece = fc.constantFrom(
    ...['\n', '\n\n', '\n  + ', '\n    - ', '\n  -> ', '\n  <_ ', '\n  >< ', '\n* ', '\n1. ', '\n# ', ' '],
    ...[
      '\n\n(1) p\n----\n(2) ',
      '\n(3) ',
      '\n----\n',
      '--',
      '[A]',
      '[B]: ',
      '<A>',
      '<B>: ',
      'word',
      '@[A]',
      '#t',
    ],
    ...['{id: 1}', '{__proto__: 1}', '{', '}', '[a](http://b)', 'http://c', '//', '/*', '*/', '===', '.A.'],
    ...['_', '**', '\\', '(', ')', ':', '🍵'],
  );
  const property = fc.property(fc.array(piece, { maxLength: 10 }), (pieces) => {
    const result = outcome(`[A]: a ${pieces.join('')}`);
    if (result instanceof PublicError) {
      expect(result.message).toMatch(/^Line [1-9]\d*: /);
      return;
    }
    const ids = result.statements.map(({ id }) => id);
    expect(new Set(ids).size).toBe(ids.length);
    expect(ids).toEqual(expect.arrayContaining(result.links.flatMap(({ fromId, toId }) => [fromId, toId])));
  });
  fc.assert(property, { seed: 1, numRuns: 5000 });
});
