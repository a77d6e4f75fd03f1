import fc from 'fast-check';
import { expect, test } from 'vitest';
import { splitStance, withoutStanceLine } from '../../../src/core/contract/stance.ts';

test.each(['STANCE: moved | A queue', '**Stance:** Moved — A queue\r\n', '`stance: (moved): A queue`\n\n'])(
  '%j is a stance',
  (line) => {
    expect(splitStance(`I concede.\n\n${line}`)).toEqual({
      text: 'I concede.',
      stance: { shift: 'moved', position: 'A queue' },
    });
  },
);

test.each([
  '',
  'STANCE: same | Tabs\n\nBut also this.',
  '> STANCE: same | Tabs',
  '```\nSTANCE: same | Tabs\n```',
  'STANCE: sideways | Tabs',
  'STANCE: same',
])('%j is an ordinary reply', (reply) => {
  expect(splitStance(reply)).toEqual({ text: reply });
});

test('while a reply streams, no part of its stance is shown and nothing shown is taken back', () => {
  const body = fc.string({ unit: fc.constantFrom('word ', 'S', '\n', 'STAN ', '. ') });
  const holds = (text) => {
    const reply = `${text}\nSTANCE: same | Tabs`;
    const shown = [...reply].map((_, end) => withoutStanceLine(reply.slice(0, end + 1)).trim());
    for (const part of shown) expect(text.trim().startsWith(part)).toBe(true);
    expect(shown.at(-1)).toBe(splitStance(reply).text.trim());
  };
  fc.assert(fc.property(body, holds), { seed: 2 });
});

test.each(['**St', 'stan', 'Stance'])('%j is held back, since it may become the stance', (start) => {
  expect(withoutStanceLine(`I concede.\n${start}`)).toBe('I concede.\n');
});
