import fc from 'fast-check';
import { expect, test } from 'vitest';
import { deriveTitle, withoutMarkup } from '../../../src/core/contract/format.ts';
import { titleSchema } from '../../../src/core/contract/new-debate.ts';

test.each([
  ['We have 300 tenants. Should we use a queue? It failed last week.', 'Should we use a queue?'],
  ['\r\n# Split the **monorepo**\r\n\r\nDetails.', 'Split the monorepo'],
  ['Move to Node 20.19, e.g. this week. Thoughts follow.', 'Move to Node 20.19, e.g. this week'],
  ['キューにすべきか？理由も。', 'キューにすべきか？'],
  ['```', 'Untitled Riff'],
])('the title of %j is %j', (prompt, title) => {
  expect(deriveTitle(prompt)).toBe(title);
});

test('any prompt gives a title that is one valid line', () => {
  const holds = (prompt) => {
    const title = deriveTitle(prompt);
    expect(titleSchema.parse(title)).toMatch(/^[^\r\n]+$/);
    expect(title.isWellFormed()).toBe(true);
  };
  fc.assert(fc.property(fc.string({ unit: 'binary', size: 'large' }), holds), { seed: 1 });
});

test('emphasis loses its stars, and a glob or a product keeps them', () => {
  expect(withoutMarkup('*Not* a *stale lock*.')).toBe('Not a stale lock.');
  for (const text of ['*.ts and src/*', '2 * 3 * 4', 'a*b*c', '*args, *more'])
    expect(withoutMarkup(text)).toBe(text);
});
