import { open } from 'node:fs/promises';
import { unlessMissing } from './files.ts';

const LF = 10;

export interface Line {
  bytes: Buffer;
  /** From 1. */
  number: number;
}

/** Reads a file that only grows, each line once. Lines end at LF alone, since JSON may hold a raw U+2028. */
export class LineTail {
  private lines = 0;

  constructor(
    private readonly path: string,
    private offset = 0,
  ) {}

  /** The whole lines added since the last call, and the unfinished one after them, which will come again. */
  async read(): Promise<{ lines: Line[]; unfinished?: Line }> {
    const bytes = await this.readRest();
    const lines: Line[] = [];
    let start = 0;
    for (let end = bytes.indexOf(LF); end >= 0; end = bytes.indexOf(LF, start)) {
      lines.push({ bytes: bytes.subarray(start, end), number: ++this.lines });
      start = end + 1;
    }
    this.offset += start;
    if (start === bytes.length) return { lines };
    return { lines, unfinished: { bytes: bytes.subarray(start), number: this.lines + 1 } };
  }

  private async readRest(): Promise<Buffer> {
    const file = await open(this.path).catch(unlessMissing);
    if (!file) return Buffer.alloc(0);
    try {
      const buffer = Buffer.allocUnsafe(Math.max(0, (await file.stat()).size - this.offset));
      const { bytesRead } = await file.read(buffer, 0, buffer.length, this.offset);
      return buffer.subarray(0, bytesRead);
    } finally {
      await file.close();
    }
  }
}
