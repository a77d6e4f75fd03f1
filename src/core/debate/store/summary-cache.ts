// What the list shows of each debate, kept so that it need not read every transcript. A summary is believed only
// while the files it was made from are unchanged, so this file may be lost, damaged or replaced at any moment.
import { readFileSync, type Stats, statSync } from 'node:fs';
import { join, sep } from 'node:path';
import { crc32 } from 'node:zlib';
import { version } from '../../../../package.json';
import type { DebateSummary } from '../../contract/debate-list.ts';
import { writePrivate } from '../../system/files.ts';
import { layout } from './layout.ts';

/** Raise it whenever the same files would give another summary. Each release starts afresh anyway. */
const REVISION = 1;

/** By the debate's id. */
export type SummaryCache = Map<string, { stamp: string; summary: DebateSummary }>;

export const summaryCacheFile = (home: string) => join(home, 'index', 'debates.jsonl');

/** It stands in for a schema, which would take longer to load than the list takes to print. */
const headerFor = (body: string | Buffer) =>
  JSON.stringify({ riff: version, revision: REVISION, checksum: crc32(body) });

export function readSummaryCache(home: string): SummaryCache {
  try {
    const bytes = readFileSync(summaryCacheFile(home));
    const lineEnd = bytes.indexOf('\n');
    const body = bytes.subarray(lineEnd + 1);
    return new Map(bytes.toString('utf8', 0, lineEnd) === headerFor(body) ? JSON.parse(`${body}`) : []);
  } catch {
    return new Map();
  }
}

/** The last writer wins. Where nothing can be written, lists are merely slower. */
export async function writeSummaryCache(home: string, cache: SummaryCache): Promise<void> {
  const body = `${JSON.stringify([...cache])}\n`;
  await writePrivate(summaryCacheFile(home), `${headerFor(body)}\n${body}`).catch(() => {});
}

/** So that a deleted debate's title does not stay behind. */
export async function forgetSummary(home: string, id: string): Promise<void> {
  const cache = readSummaryCache(home);
  if (cache.delete(id)) await writeSummaryCache(home, cache);
}

const names = layout('');
const sources = [names.conversation, names.transcript, names.verdicts, names.run];

/** A second write within one tick of the file system's clock would leave the times as they are. */
const isSettled = ({ ctimeMs }: Stats) => Date.now() - ctimeMs > (ctimeMs % 1000 === 0 ? 2000 : 20);

/**
 * Changes whenever anything does that a summary is made from; nothing where that cannot be promised.
 * Synchronous: over thousands of folders, the thread pool's hand-offs cost several times the calls.
 */
export function stampOf(folder: string): string | undefined {
  try {
    const stats = sources.map((name) => statSync(folder + sep + name, { throwIfNoEntry: false }));
    if (!stats[0] || stats.some((file) => file && !isSettled(file))) return undefined;
    return stats.map((file) => file && `${file.ino}:${file.size}:${file.mtimeMs}:${file.ctimeMs}`).join();
  } catch {
    return undefined;
  }
}
