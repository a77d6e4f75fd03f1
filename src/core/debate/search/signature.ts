// Bloom filters of the runs of bytes inside some texts' words. They rule most text out unread.

const SPACE = 32;
const mix = (value: number) => Math.imul(value, 0x9e3779b1);

export interface Signature {
  /** The runs of 2, 3, 4 and 6 bytes in any of the texts. */
  bits: Uint8Array;
  /** For each run of 4 bytes, which of the texts have it: a bit for each, shared past the 32nd. */
  lanes: Int32Array;
}

/** `text` is as `asBytes` gives it. */
function eachRun(text: string, visit: (hash: number) => void, visitFour: (hash: number) => void): void {
  let [lastFour, before, length] = [0, 0, 0];
  for (let index = 0; index < text.length; index++) {
    const byte = text.charCodeAt(index);
    before = ((before << 8) | (lastFour >>> 24)) & 0xffff;
    lastFour = (lastFour << 8) | byte;
    length = byte <= SPACE ? 0 : length + 1;
    if (length >= 2) visit(mix(lastFour & 0xffff));
    if (length >= 3) visit(mix(lastFour & 0xffffff));
    if (length >= 4) visit(mix(lastFour));
    if (length >= 4) visitFour(mix(lastFour));
    if (length >= 6) visit(mix(lastFour ^ mix(before)));
  }
}

/** How far to shift a hash for a table of at least this many slots. */
const shiftFor = (slots: number) => Math.clz32(slots - 1);

export function signatureOf(texts: string[]): Signature {
  const length = texts.reduce((sum, text) => sum + text.length, 0);
  // Short text repeats itself less, so it needs more bits for each byte.
  const shift = shiftFor(Math.max(64, length * 2, Math.min(length * 8, 2 ** 16)));
  const bits = new Uint8Array(2 ** (32 - shift) / 8);
  const laneShift = shiftFor(texts.length > 1 ? Math.max(2, length / 32) : 2);
  const lanes = new Int32Array(2 ** (32 - laneShift));
  let lane = 0;
  const set = (hash: number) => {
    const bit = hash >>> shift;
    bits[bit >>> 3] = (bits[bit >>> 3] ?? 0) | (1 << (bit & 7));
  };
  const setLane = (hash: number) => {
    lanes[hash >>> laneShift] = (lanes[hash >>> laneShift] ?? 0) | lane;
  };
  for (const [index, text] of texts.entries()) {
    lane = laneOf(index);
    eachRun(text, set, setLane);
  }
  return { bits, lanes };
}

export const laneOf = (index: number) => 1 << (index % 32);

/** Asks signatures about `words`: whether their texts may hold them all, and then which of the texts. */
export function probeFor(words: string[]) {
  const [runs, fours]: [number[], number[]] = [[], []];
  const collect = (hashes: number[]) => (hash: number) => hashes.unshift(hash);
  for (const word of words) eachRun(word, collect(runs), collect(fours));
  return {
    mayHold(bits: Signature['bits']): boolean {
      const shift = shiftFor(bits.length * 8);
      for (const hash of runs) {
        const bit = hash >>> shift;
        if (!((bits[bit >>> 3] ?? 0) & (1 << (bit & 7)))) return false;
      }
      return true;
    },
    lanesIn(lanes: Signature['lanes']): number {
      const shift = shiftFor(lanes.length);
      return fours.reduce((left, hash) => left & (lanes[hash >>> shift] ?? 0), -1);
    },
  };
}
