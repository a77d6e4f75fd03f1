// The parser's time grows with the square of some things and its stack with nesting, so these are counted first.
import { limits } from './limits.ts';

const { blockChars, wordChars, nesting, marks, tableCells } = limits.markdown;
const CONTAINER = String.raw`[ \t]*(?:>|(?:[-*+]|\d{1,9}[.)])[ \t])`;
const DEEP = new RegExp(String.raw`^(?:${CONTAINER}){${nesting}}|^[ \t]{${nesting * 4},}${CONTAINER}`);

const count = (text: string, pattern: RegExp) => text.match(pattern)?.length ?? 0;

export function isSafeToParse(block: string): boolean {
  if (block.length > blockChars || count(block, /[*_~[\]]/g) > marks) return false;
  // A bare address is searched for its end again at each punctuation mark in it.
  if (block.split(/\s/).some((word) => word.length > wordChars && /:\/\/|www\./i.test(word))) return false;
  const lines = block.split(/\r\n?|\n/);
  const columns = Math.max(1, ...lines.map((line) => count(line, /\|/g)));
  return columns * lines.length <= tableCells && !lines.some((line) => DEEP.test(line.slice(0, 1000)));
}
