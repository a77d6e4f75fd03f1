// Reading and writing at paths that have passed the bounds check.
import { mkdir, readFile, stat, writeFile } from 'node:fs/promises';
import { dirname } from 'node:path';
import { limits } from '../../contract/limits.ts';

/** About the most that Codex passes on to its model from one call. */
export const OUTPUT_CHARS = 32_000;
const LINE_CHARS = 2000;
const tooLarge = () => new Error(`A file may be at most ${limits.artifactBytes / 2 ** 20} MB.`);

/** Checked before opening, since opening a FIFO waits for its other end. */
async function sizeOfPlainFile(path: string) {
  const stats = await stat(path).catch(() => undefined);
  if (stats?.isDirectory()) throw new Error(`${path} is a folder. Use list_files.`);
  if (stats && !stats.isFile()) throw new Error(`${path} is not a regular file.`);
  return stats?.size;
}

export async function readPlainText(path: string): Promise<string> {
  const size = await sizeOfPlainFile(path);
  if (size === undefined) throw new Error(`${path} does not exist.`);
  if (size > limits.artifactBytes) throw tooLarge();
  const bytes = await readFile(path);
  if (bytes.includes(0)) throw new Error(`${path} is not a text file.`);
  return bytes.toString();
}

export async function writeText(path: string, text: string) {
  if (Buffer.byteLength(text) > limits.artifactBytes) throw tooLarge();
  await sizeOfPlainFile(path);
  await mkdir(dirname(path), { recursive: true });
  await writeFile(path, text);
}

export function numberedLines(text: string, first: number, count: number): string {
  const lines = text.replace(/^\uFEFF/, '').split(/\r?\n/);
  if (lines.at(-1) === '') lines.pop();
  if (first > lines.length) return `[The file has ${lines.length} lines.]`;
  let shown = '';
  let next = first;
  for (const line of lines.slice(first - 1, first - 1 + count)) {
    if (shown.length > OUTPUT_CHARS) break;
    shown += `${next++}\t${line.length > LINE_CHARS ? `${line.slice(0, LINE_CHARS)} [line cut]` : line}\n`;
  }
  return next > lines.length ? shown : `${shown}[${lines.length} lines in all. Go on with offset ${next}.]`;
}
