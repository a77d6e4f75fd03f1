// Tells from a JSON file's raw bytes, without decoding or parsing them, that they cannot match.
import { asBytes, fold } from './words.ts';

const SPACE = 32;
const HIGH_BITS = 0x80808080;
/** A longer file is let through, and sifted line by line. */
const MOST_BYTES = 64 * 2 ** 20;

/** The next byte that is not ASCII, or the length. A regular expression takes five times as long. */
function nextHighByte(view: DataView, from: number): number {
  const { byteLength } = view;
  let at = from;
  for (; at + 16 <= byteLength; at += 16) {
    const bits =
      view.getInt32(at, true) |
      view.getInt32(at + 4, true) |
      view.getInt32(at + 8, true) |
      view.getInt32(at + 12, true);
    if (bits & HIGH_BITS) break;
  }
  while (at < byteLength && view.getInt8(at) >= 0) at++;
  return at;
}

export function sieveFor(words: string[]): (bytes: Buffer) => boolean {
  // JSON may escape these, so only the pieces between them are looked for.
  const patterns = words
    .flatMap((word) => word.split(/["\\/\p{Cc}]/u))
    .map((piece) => new RegExp(asBytes(piece).replace(/[$()*+.?[\]^{|}]/g, '\\$&'), 'i'));
  const folded = new Map<string, string>();
  const foldRun = (run: string) => {
    const result = folded.get(run) ?? asBytes(fold(Buffer.from(run, 'latin1').toString()));
    if (run.length < 10) folded.set(run, result);
    return result;
  };
  /** A match that begins or ends in ASCII reaches no further than this from a byte that is not. */
  const reach = Math.max(...words.map((word) => Buffer.byteLength(word)));

  /** The text around what is not ASCII, folded. The rest needs no folding beyond the patterns' own. */
  function foldedParts(bytes: Buffer, raw: string): string {
    const view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
    let parts = '';
    for (let at = nextHighByte(view, 0); at < bytes.length; ) {
      let [start, end] = [at, at];
      while (start > 0 && at - start < reach && bytes[start - 1] !== SPACE) start--;
      for (let left = reach; left > 0 && end < bytes.length && bytes[end] !== SPACE; end++)
        left = view.getInt8(end) < 0 ? reach : left - 1;
      parts += `${raw.slice(start, end)} `;
      at = nextHighByte(view, end);
    }
    return parts.replace(/[\x80-\xff]+/g, foldRun);
  }

  return (bytes) => {
    if (bytes.length > MOST_BYTES) return true;
    const raw = bytes.toString('latin1');
    let parts: string | undefined;
    const holds = (pattern: RegExp) => {
      if (pattern.test(raw)) return true;
      parts ??= foldedParts(bytes, raw);
      return pattern.test(parts);
    };
    return patterns.every(holds) || raw.includes('\\u');
  };
}
