// What counts as a match: every word somewhere in the text, whatever its case, accents or Unicode form.
import { withoutMarkup } from '../../contract/format.ts';
import type { SearchHit } from '../../contract/library.ts';

/** Marks go only from Latin and Greek letters. Elsewhere they make another letter: й is not и, nor が か. */
const foldRun = (run: string) =>
  run
    .normalize('NFKD')
    .toLowerCase()
    .replace(/(?<=^|[a-zα-ω])[\u0300-\u036f]+/g, '')
    .toUpperCase()
    .toLowerCase()
    .replaceAll('ς', 'σ')
    .replace(/[‘’]/g, "'")
    .normalize();

export const fold = (text: string) => text.replace(/[^\0-\x7f]+/g, foldRun).toLowerCase();

/** UTF-8 in a string of one byte a character: half the memory of any text that holds so much as a dash. */
export const asBytes = (text: string) => Buffer.from(text).toString('latin1');

/** Folded, the longest first. Quotation marks around a word are not part of it. */
export function wordsOf(query: string): string[] {
  const words = fold(query)
    .split(/\s+/)
    .map((word) => word.replace(/^["“]|["”]$/g, ''));
  return [...new Set(words.filter(Boolean))].sort((a, b) => b.length - a.length);
}

export function hasAll(text: string, words: string[]): boolean {
  return words.every((word) => text.includes(word));
}

/** The first of `words` in folded text. */
function firstMatch(folded: string, words: string[]) {
  const found = words.map((word) => ({ at: folded.indexOf(word), word })).filter(({ at }) => at >= 0);
  return found.sort((a, b) => a.at - b.at)[0];
}

/** Folding changes lengths. This finds the longest start of `text` that folds to at most `length`. */
function unfoldedLength(text: string, length: number): number {
  if (!/[^\0-\x7f]/.test(text.slice(0, length + 1))) return Math.min(length, text.length);
  const whole = (end: number) => ((text.codePointAt(end - 1) ?? 0) > 0xffff ? end + 1 : end);
  let [low, high] = [0, text.length];
  while (low < high) {
    const middle = Math.ceil((low + high) / 2);
    if (fold(text.slice(0, whole(middle))).length <= length) low = middle;
    else high = middle - 1;
  }
  return low;
}

const BEFORE = 40;
const AFTER = 100;

export function snippetOf(text: string, words: string[]): SearchHit['snippet'] {
  const marked = text.split('\n').find((line) => firstMatch(fold(line), words)) ?? '';
  const plain = marked.length < 10_000 ? withoutMarkup(marked) : marked;
  const line = firstMatch(fold(plain), words) ? plain : marked;
  const { at = 0, word = '' } = firstMatch(fold(line), words) ?? {};
  const start = unfoldedLength(line, at);
  // Half of what one character folds to, such as the s of ß, stands for all of it.
  const end = Math.max(unfoldedLength(line, at + word.length), start + 1);
  const tidy = (part: string) => part.replace(/\p{Cs}/gu, '').replace(/\s+/g, ' ');
  const before = tidy(line.slice(Math.max(0, start - BEFORE), start));
  const after = tidy(line.slice(end, end + AFTER));
  return {
    before: start > BEFORE ? `…${before.replace(/^\S{0,15} /, '')}` : before.trimStart(),
    match: line.slice(start, end),
    after: end + AFTER < line.length ? `${after.replace(/ \S{0,15}$/, '')}…` : after.trimEnd(),
  };
}
