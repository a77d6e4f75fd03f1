import fc from 'fast-check';
import { expect, test } from 'vitest';
import { sieveFor } from '../../../src/core/debate/search/sieve.ts';
import { fold, wordsOf } from '../../../src/core/debate/search/words.ts';

const unit = fc.constantFrom(...'aaabbBe \n"/éïßﬃ½Ж’猫🦉\u0301');

test('lets through any text that holds the words, wherever they lie among other scripts', () => {
  fc.assert(
    fc.property(
      fc.string({ unit, minLength: 1, maxLength: 60, size: 'max' }),
      fc.nat(),
      fc.nat(8),
      (text, at, length) => {
        const folded = [...fold(text)];
        const start = at % (folded.length || 1);
        const words = wordsOf(folded.slice(start, start + length + 1).join(''));
        fc.pre(words.length > 0 && words.every((word) => fold(text).includes(word)));
        expect(sieveFor(words)(Buffer.from(JSON.stringify({ text })))).toBe(true);
      },
    ),
    { seed: 8, numRuns: 5000 },
  );
});

test('holds back text that does not', () => {
  expect(sieveFor(['naive', 'owl'])(Buffer.from('{"text":"A naïve hen"}'))).toBe(false);
});
