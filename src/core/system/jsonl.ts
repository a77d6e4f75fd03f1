// Files of one JSON record a line, which only grow.
import { open } from 'node:fs/promises';
import { basename } from 'node:path';
import { setImmediate as nextTurnOfLoop } from 'node:timers/promises';
import type { z } from 'zod';
import { messageOf, RiffError } from '../contract/errors.ts';
import type { Problem } from '../contract/stored.ts';
import { decodeText, fileStamp, PRIVATE_FILE } from './files.ts';
import { parseJson } from './json.ts';
import { type Line, LineTail } from './line-tail.ts';

export interface Records<T> {
  records: T[];
  problems: Problem[];
}

/** How long parsing may keep other work waiting. */
const SLICE_MS = 4;

async function withLines<T>(before: Records<T>, lines: Line[], file: string, schema: z.ZodType<T>) {
  if (lines.length === 0) return before;
  const records = [...before.records];
  const problems = [...before.problems];
  let sliceEnd = performance.now() + SLICE_MS;
  for (const { bytes, number } of lines) {
    if (performance.now() > sliceEnd) {
      await nextTurnOfLoop();
      sliceEnd = performance.now() + SLICE_MS;
    }
    try {
      const text = decodeText(bytes, 'This line');
      if (text.trim()) records.push(parseJson(text, schema));
    } catch (error) {
      problems.push({ file, line: number, position: records.length, message: messageOf(error) });
    }
  }
  return { records, problems };
}

/**
 * While a run is writing, each call parses only what was appended. Calls must not overlap.
 * With `fromByte`, the line that holds that byte is taken as line 1.
 */
export function recordReader<T>(path: string, schema: z.ZodType<T>, fromByte = 0) {
  const fromTheTop = () => ({
    tail: new LineTail(path, fromByte),
    read: { records: [], problems: [] } as Records<T>,
  });
  let place = fromTheTop();
  let last = { stamp: '', beingWritten: false };
  return async (beingWritten: boolean): Promise<Records<T>> => {
    try {
      // A run only appends. A change at any other time may be an edit by hand, anywhere in the file.
      const stamp = await fileStamp(path);
      if (stamp !== last.stamp && !beingWritten && !last.beingWritten) place = fromTheTop();
      last = { stamp, beingWritten };
      if (stamp === 'missing') return place.read;
      const { lines, unfinished } = await place.tail.read();
      place.read = await withLines(place.read, lines, basename(path), schema);
      const whole = await withLines(place.read, unfinished ? [unfinished] : [], basename(path), schema);
      return beingWritten ? { ...whole, problems: place.read.problems } : whole;
    } catch (error) {
      throw new RiffError('UNREADABLE', `Cannot read ${path}: ${messageOf(error)}`);
    }
  };
}

export const recordLine = (record: object) => `${JSON.stringify(record)}\n`;

/** Resolves once the record is on disk. A failed append takes back what it wrote, so it can be tried again. */
export async function appendRecord(path: string, record: object): Promise<void> {
  const file = await open(path, 'a+', PRIVATE_FILE);
  try {
    const { size } = await file.stat();
    const last = size ? (await file.read(Buffer.alloc(1), 0, 1, size - 1)).buffer.toString() : '\n';
    try {
      await file.appendFile(`${last === '\n' ? '' : '\n'}${recordLine(record)}`);
      await file.datasync();
    } catch (error) {
      await file.truncate(size).catch(() => {});
      throw error;
    }
  } finally {
    await file.close();
  }
}
