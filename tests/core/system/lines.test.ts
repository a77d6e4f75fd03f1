import fc from 'fast-check';
import { expect, test } from 'vitest';
import { lineSplitter } from '../../../src/core/system/lines.ts';

test('lines come out the same however the bytes are chunked', () => {
  const line = fc.string({ unit: fc.constantFrom('a', '語', '🎸', '\u2028', '\r') });
  const property = fc.property(fc.array(line), fc.integer({ min: 1, max: 20 }), (lines, size) => {
    const seen = [];
    const feed = lineSplitter(1000, (text) => seen.push(text));
    const bytes = Buffer.from(lines.map((text) => `${text}\n`).join(''));
    for (let start = 0; start < bytes.length; start += size) feed(bytes.subarray(start, start + size));
    expect(seen).toEqual(lines);
  });
  fc.assert(property, { seed: 1 });
});

test('the limit is per line, and holds before the line ends', () => {
  const feed = lineSplitter(4, () => {});
  expect(['abcd\nabcd\nab', 'cd', 'e'].map((text) => feed(Buffer.from(text)))).toEqual([true, true, false]);
});
