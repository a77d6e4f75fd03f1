import { open } from 'node:fs/promises';
import { type Entry, entrySchema } from '../../contract/entry.ts';
import { messageOf } from '../../contract/errors.ts';
import type { Problem } from '../../contract/stored.ts';
import { decodeText, PRIVATE_FILE } from '../../system/files.ts';
import { parseJson } from '../../system/json.ts';
import { type Line, LineTail } from '../../system/line-tail.ts';
import { layout, TRANSCRIPT_FILE } from './layout.ts';

export interface Transcript {
  entries: Entry[];
  problems: Problem[];
}

function withLines(before: Transcript, lines: Line[]): Transcript {
  if (lines.length === 0) return before;
  const entries = [...before.entries];
  const problems = [...before.problems];
  for (const { bytes, number } of lines) {
    try {
      const text = decodeText(bytes, 'This line');
      if (text.trim()) entries.push(parseJson(text, entrySchema));
    } catch (error) {
      problems.push({
        file: TRANSCRIPT_FILE,
        line: number,
        position: entries.length,
        message: messageOf(error),
      });
    }
  }
  return { entries, problems };
}

/** Each call parses only what was appended since the one before. */
export function transcriptReader(folder: string) {
  const tail = new LineTail(layout(folder).transcript);
  let transcript: Transcript = { entries: [], problems: [] };
  return async (beingWritten: boolean): Promise<Transcript> => {
    const { lines, unfinished } = await tail.read();
    transcript = withLines(transcript, lines);
    const whole = withLines(transcript, unfinished ? [unfinished] : []);
    return beingWritten ? { ...whole, problems: transcript.problems } : whole;
  };
}

/** Unreadable lines count, so that mending one by hand does not give two turns the same number. */
export const nextTurnNumber = ({ entries, problems }: Transcript) =>
  entries.reduce((highest, { turn }) => Math.max(highest, turn), entries.length + problems.length) + 1;

/** Resolves once the entry is on disk. A failed append takes back what it wrote, so it can be tried again. */
export async function appendEntry(folder: string, entry: Entry): Promise<void> {
  const file = await open(layout(folder).transcript, 'a+', PRIVATE_FILE);
  try {
    const { size } = await file.stat();
    const last = size ? (await file.read(Buffer.alloc(1), 0, 1, size - 1)).buffer.toString() : '\n';
    try {
      await file.appendFile(`${last === '\n' ? '' : '\n'}${JSON.stringify(entry)}\n`);
      await file.datasync();
    } catch (error) {
      await file.truncate(size).catch(() => {});
      throw error;
    }
  } finally {
    await file.close();
  }
}
