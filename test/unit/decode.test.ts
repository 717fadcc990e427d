import fc from 'fast-check';
import iconv from 'iconv-lite';
import { describe, expect, it } from 'vitest';
import { PublicError } from '../../src/common/errors.js';
import { decodeText as decode } from '../../src/formats/decode.js';
import { readDraft } from '../../src/formats/detect.js';
import { cleanText } from '../../src/formats/plain-text.js';

const WESTERN = '[Café]: “Prices” rose – by 5 €.\r\n  + naïve';
const EASTERN = '[茶]: 一杯の茶は体に良いという説があります 🍵\n  + Это правда';

const bytes = (latin1: string): Buffer => Buffer.from(latin1, 'latin1');

const decodeText = (file) => decode(file).text;

describe('decodeText', () => {
  describe.each(['utf-8', 'utf-16le', 'utf-16be'])('%s', (encoding) => {
    it.each([true, false])('is read with BOM: %s', (addBOM) => {
      for (const text of [WESTERN, EASTERN, '']) {
        expect(decodeText(iconv.encode(text, encoding, { addBOM }))).toBe(text);
      }
    });
  });

  it('reads Windows-1252, with the characters that Latin-1 lacks', () => {
    expect(decodeText(bytes('\x93Caf\xE9\x94 \x96 5 \x80'))).toBe('“Café” – 5 €');
  });

  it('reads Windows-1252 whose only accent is its last byte', () => {
    expect(decodeText(bytes('caf\xE9'))).toBe('café');
  });

  it('reads a plain Uint8Array that is a view of a larger one', () => {
    expect(decodeText(new Uint8Array([1, 0xff, 0xfe, 0x61, 0, 1]).subarray(1, 5))).toBe('a');
  });

  it.each([
    ['windows-1250', '[Čaj]: Čaj je nejlepší nápoj.\n  + Zahřeje tě.', 'Windows-1250'],
    ['windows-1251', 'Ученик;Дроби\nИванов;92%\n', 'Windows-1251'],
    ['shift_jis', '[A]: お茶が一番です。\n  + はい', 'CP932'],
    ['gbk', '[A]: 茶是最好的饮料。\n  + 是的', 'GB18030'],
  ])('reads %s, and names it', (encoding, text, name) => {
    expect(decode(iconv.encode(text, encoding))).toEqual({
      text,
      notes: [expect.stringMatching(`^The file was read as ${name}\\. .*--encoding`)],
    });
  });

  it('says nothing of UTF-8, however late its first accent comes and however it begins', () => {
    for (const text of [
      'plain',
      `${'[A]: Plain words.\n'.repeat(20_000)}café`,
      'BMI,weight\n',
      'ID3,é\n',
      'a \uFFFD b',
    ])
      expect(decode(Buffer.from(text))).toEqual({ text, notes: [] });
  });

  it('takes the encoding that it is given, and refuses one that is unknown or does not fit', () => {
    expect(decode(iconv.encode('Οδός', 'iso-8859-7'), 'ISO-8859-7')).toEqual({
      text: 'Οδός',
      notes: ['The file was read as ISO-8859-7.'],
    });
    expect(() => decode(bytes('a'), 'klingon')).toThrow('encoding must be a name such as');
    expect(() => decode(bytes('one\ncaf\xE9'), 'utf-8')).toThrow(
      'Line 2: This line has bytes that are not UTF-8.',
    );
  });

  it.each([
    ['%PDF-1.7\n', 'The file is a PDF.'],
    ['PK\x03\x04\x14\0', 'The file is a ZIP archive or an office document.'],
    ['\x89PNG\r\n', 'The file is an image.'],
    ['\xFF\xFE\0\0a\0\0\0', 'The file is in UTF-32.'],
    ['text\n\x01\x02\0\0', 'Line 2: The file holds binary data.'],
  ])('refuses %j', (file, message) => {
    expect(() => decodeText(bytes(file))).toThrow(message);
  });

  it('answers any bytes with well-formed text or a public error', () => {
    const property = fc.property(fc.uint8Array({ maxLength: 12 }), (file) => {
      try {
        return decodeText(file).isWellFormed();
      } catch (error) {
        return error instanceof PublicError;
      }
    });
    fc.assert(property, { seed: 1, numRuns: 3000 });
  });
});

describe('cleanText', () => {
  it('evens out line ends and spaces without moving a line', () => {
    expect(cleanText('\uFEFFa\r\n\u00A0\u00A0b\u200B\rc\u2028d\n')).toBe('a\n  b\nc d\n');
  });

  it('keeps the joiners that spelling and emoji need', () => {
    const text = 'می\u200Cخواهم 👩\u200D🔬';
    expect(cleanText(text)).toBe(text);
  });
});

describe('a file that Argdown would take for its own', () => {
  it.each([
    ['id: tea\r\nconcepts:\r\n  - id: leaf\r\n', 'This is YAML'],
    ['# A pack\n---\nconcepts:\n- {id: leaf}\n', 'This is YAML'],
    ['```json\n{ "nodes": [] }\n```', 'remove the comment or code fence'],
    ['// Saved on Monday\r\n{\r\n "nodes": [] }', 'remove the comment or code fence'],
  ])('%j is refused for what it is', async (text, message) => {
    await expect(readDraft(text)).rejects.toThrow(message);
  });

  it.each(['tea:\n  - cost: too high\n  + It calms.', '// Monday\nTea is best.\n  - Cost: too high'])(
    '%j is Argdown',
    async (text) => {
      expect(await readDraft(text)).toMatchObject({ format: 'argdown' });
    },
  );
});
