// A Bloom filter of a text's runs of two and three bytes. It rules out most passages without their being read.

const mix = (gram: number) => Math.imul(gram, 0x9e3779b1);
const pair = (window: number) => mix((window & 0xffff) | 0x1000000);

/** Two to four bits for each byte of text, as a string: 100,000 typed arrays would weigh more than their bits. */
export function signatureOf(bytes: Buffer): string {
  const shift = Math.clz32(Math.max(64, bytes.length * 2) - 1);
  const bits = Buffer.alloc(2 ** (32 - shift) / 8);
  let window = 0;
  for (let index = 0; index < bytes.length; index++) {
    window = ((window << 8) | (bytes[index] ?? 0)) & 0xffffff;
    const [two, three] = [pair(window) >>> shift, mix(window) >>> shift];
    bits[two >>> 3] = (bits[two >>> 3] ?? 0) | (1 << (two & 7));
    bits[three >>> 3] = (bits[three >>> 3] ?? 0) | (1 << (three & 7));
  }
  return bits.toString('latin1');
}

/** What the signature of any text that holds all of `words` must have. */
export function probesFor(words: string[]): Int32Array {
  const [twos, threes]: [number[], number[]] = [[], []];
  for (const word of words) {
    let window = 0;
    for (const [index, byte] of Buffer.from(word).entries()) {
      window = ((window << 8) | byte) & 0xffffff;
      if (index >= 1) twos.push(pair(window));
      if (index >= 2) threes.push(mix(window));
    }
  }
  return Int32Array.from([...threes, ...twos]);
}

export function mayHold(signature: string, probes: Int32Array): boolean {
  const shift = Math.clz32(signature.length * 8 - 1);
  for (let index = 0; index < probes.length; index++) {
    const bit = (probes[index] ?? 0) >>> shift;
    if (!(signature.charCodeAt(bit >>> 3) & (1 << (bit & 7)))) return false;
  }
  return true;
}
