// A Bloom filter of the runs of 2, 3, 4 and 6 bytes inside some text's words. It rules most text out unread.

const SPACE = 32;
const mix = (value: number) => Math.imul(value, 0x9e3779b1);

/** `text` is as `asBytes` gives it. */
function eachRun(text: string, visit: (hash: number) => void): void {
  let [lastFour, before, length] = [0, 0, 0];
  for (let index = 0; index < text.length; index++) {
    const byte = text.charCodeAt(index);
    before = ((before << 8) | (lastFour >>> 24)) & 0xffff;
    lastFour = (lastFour << 8) | byte;
    length = byte <= SPACE ? 0 : length + 1;
    if (length >= 2) visit(mix(lastFour & 0xffff));
    if (length >= 3) visit(mix(lastFour & 0xffffff));
    if (length >= 4) visit(mix(lastFour));
    if (length >= 6) visit(mix(lastFour ^ mix(before)));
  }
}

export function signatureOf(texts: string[]): Uint8Array {
  const length = texts.reduce((sum, text) => sum + text.length, 0);
  // Short text repeats itself less, so it needs more bits for each byte.
  const shift = Math.clz32(Math.max(64, length * 2, Math.min(length * 8, 2 ** 16)) - 1);
  const bits = new Uint8Array(2 ** (32 - shift) / 8);
  const set = (hash: number) => {
    const bit = hash >>> shift;
    bits[bit >>> 3] = (bits[bit >>> 3] ?? 0) | (1 << (bit & 7));
  };
  for (const text of texts) eachRun(text, set);
  return bits;
}

/** What the signature of any text that holds all of `words` must have. */
export function probesFor(words: string[]): number[] {
  const probes: number[] = [];
  for (const word of words) eachRun(word, (hash) => probes.push(hash));
  return probes.reverse();
}

export function mayHold(signature: Uint8Array, probes: number[]): boolean {
  const shift = Math.clz32(signature.length * 8 - 1);
  return probes.every((hash) => {
    const bit = hash >>> shift;
    return (signature[bit >>> 3] ?? 0) & (1 << (bit & 7));
  });
}
