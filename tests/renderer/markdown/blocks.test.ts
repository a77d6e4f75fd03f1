import fc from 'fast-check';
import { expect, test } from 'vitest';
import { readFence, splitBlocks } from '../../../src/renderer/markdown/blocks.ts';
import { cutIntoPieces } from '../../../src/renderer/markdown/plain-text.tsx';

const pieces = [
  '\n',
  '\n\n',
  '\r\n',
  ' ',
  '    ',
  '```',
  '````',
  '~~~',
  '$$',
  'ts',
  '- ',
  '1. ',
  '2',
  '# ',
  '> ',
  '| a |',
  '日本語🎸',
  'word '.repeat(300),
];
const markdown = fc
  .array(fc.constantFrom(...pieces), { maxLength: 60, size: 'max' })
  .map((parts) => parts.join(''));
const seeded = { seed: 20_270_102, numRuns: 500 };

test('streamed text gives the blocks that whole text gives, at every step, and loses nothing', () => {
  fc.assert(
    fc.property(markdown, fc.array(fc.nat(), { maxLength: 30, size: 'max' }), (text, cuts) => {
      let split = splitBlocks('');
      for (const end of [...cuts.map((cut) => cut % (text.length + 1)).sort((a, b) => a - b), text.length]) {
        split = splitBlocks(text.slice(0, end), split);
        expect(split.blocks).toEqual(splitBlocks(text.slice(0, end)).blocks);
      }
      expect(split.blocks.join('')).toBe(text);
    }),
    seeded,
  );
});

test('a reply that starts again leaves nothing of the old one', () => {
  fc.assert(
    fc.property(markdown, fc.nat(), markdown, (old, keep, rest) => {
      const text = old.slice(0, keep % (old.length + 1)) + rest;
      expect(splitBlocks(text, splitBlocks(old)).blocks).toEqual(splitBlocks(text).blocks);
    }),
    seeded,
  );
});

test.each([
  ['paragraphs', ['One\nline two\n\n', 'Two']],
  [
    'a fence with blank lines and a shorter fence inside',
    ['Code:\n', '````md\n```\n\nx\n```\n````\n\n', 'After'],
  ],
  ['a loose list with nested code', ['1. One\n\n   ```\n   a\n\n   ```\n\n1. Two\n\n', 'After']],
  ['CRLF', ['One\r\n\r\n', '```\r\na\r\n```\r\n', 'Two']],
  ['inline code in three backticks', ['```a``` is inline\n\n', 'Two']],
])('cuts %s where Markdown does', (_, blocks) => {
  expect(splitBlocks(blocks.join('')).blocks).toEqual(blocks);
});

test('a long list goes on in a new block, between two items', () => {
  const { blocks } = splitBlocks(Array.from({ length: 900 }, (_, n) => `${n + 1}. An item\n`).join(''));
  expect(Math.max(...blocks.map((block) => block.length))).toBeLessThan(2100);
  for (const block of blocks) expect(block).toMatch(/^\d+\. An item\n/);
});

test('reads the code of an open, a closed and an indented fence', () => {
  expect(readFence('```ts\nlet a')).toEqual({ language: 'ts', code: 'let a' });
  expect(readFence('~~~\n```\n~~~\n\n')).toEqual({ language: '', code: '```' });
  expect(readFence('  ```py\n  if a:\n    b\n  ```')).toEqual({ language: 'py', code: 'if a:\n  b' });
  expect(readFence('Not code')).toBeUndefined();
});

test('long plain text is cut without loss, and never inside a character', () => {
  const text = `a${'🎸'.repeat(20_000)}\nend`;
  const cut = cutIntoPieces(text);
  expect(cut.length).toBeGreaterThan(1);
  expect(cut.join('')).toBe(text);
  expect(cut.every((piece) => piece.isWellFormed())).toBe(true);
});

test('a formula with a blank line in it stays one block', () => {
  expect(splitBlocks('So:\n\n$$\na\n\nb\n$$\n\nDone.').blocks).toEqual([
    'So:\n\n',
    '$$\na\n\nb\n$$\n\n',
    'Done.',
  ]);
});
