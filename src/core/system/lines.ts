const LF = 0x0a;

/**
 * Returns a function to feed with chunks, which returns false once a line has passed `maxBytes`.
 * Not readline, which also breaks at U+2028 (legal inside a JSON string) and has no limit.
 */
export function lineSplitter(maxBytes: number, onLine: (line: string) => void) {
  let pieces: Buffer[] = [];
  let size = 0;
  return (chunk: Buffer): boolean => {
    for (let start = 0; start < chunk.length; ) {
      const end = chunk.indexOf(LF, start);
      const piece = chunk.subarray(start, end < 0 ? undefined : end);
      size += piece.length;
      if (size > maxBytes) {
        pieces = [];
        return false;
      }
      pieces.push(piece);
      if (end < 0) break;
      const line = Buffer.concat(pieces).toString();
      pieces = [];
      size = 0;
      start = end + 1;
      onLine(line);
    }
    return true;
  };
}
