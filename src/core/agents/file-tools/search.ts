// Listing and searching. An agent's pattern can take for ever, so it runs in a thread that can be ended.
import { once } from 'node:events';
import { stat } from 'node:fs/promises';
import { basename } from 'node:path';
import { Worker } from 'node:worker_threads';
import picomatch from 'picomatch';
import { OUTPUT_CHARS } from './text-files.ts';
import { slashed, walk } from './walk.ts';

const SEARCH_MS = 10_000;
const BATCH = 200;

/** Source text rather than a file, so that every bundle holds it. It answers each batch with its lines. */
const matcher = `
const { parentPort, workerData: { glob, pattern, maxChars } } = require('node:worker_threads');
const fs = require('node:fs');
function linesOf(path) {
  try {
    const bytes = fs.statSync(path).size > 8 * 2 ** 20 ? undefined : fs.readFileSync(path);
    return !bytes || bytes.includes(0) ? [] : new TextDecoder().decode(bytes).split(/\\r?\\n/);
  } catch {
    return [];
  }
}
parentPort.on('message', (files) => {
  let found = '';
  for (const { path, name } of files) {
    if (found.length > maxChars || !glob.test(name)) continue;
    if (!pattern) found += name + '\\n';
    else for (const [index, line] of linesOf(path).entries()) {
      const at = found.length > maxChars ? -1 : line.search(pattern);
      if (at >= 0) found += name + ':' + (index + 1) + ':' + line.slice(Math.max(0, at - 150), at + 250) + '\\n';
    }
  }
  parentPort.postMessage(found);
});`;

export interface Query {
  /** A file or folder that has passed the bounds check, and the allowed folder that holds it. */
  real: string;
  root: string;
  /** Without a slash it matches a name at any depth. */
  glob?: string;
  /** Without one, the files are listed. */
  pattern?: RegExp;
}

export async function search(
  { real, root, glob, pattern }: Query,
  stop: AbortSignal,
  deadlineMs = SEARCH_MS,
) {
  const stats = await stat(real).catch(() => undefined);
  if (!stats?.isFile() && !stats?.isDirectory()) throw new Error(`${real} is not a file or a folder.`);
  const names = picomatch.makeRe(glob?.includes('/') ? glob : `**/${glob || '*'}`, { dot: true });
  const workerData = { glob: names, pattern, maxChars: OUTPUT_CHARS };
  const worker = new Worker(matcher, { eval: true, workerData, execArgv: [], env: {} });
  const ending = new AbortController();
  const end = () => ending.abort();
  const timer = setTimeout(end, deadlineMs);
  stop.addEventListener('abort', end);
  if (stop.aborted) end();

  let found = '';
  const batch: { path: string; name: string }[] = [];
  const match = async () => {
    worker.postMessage(batch.splice(0));
    found += (await once(worker, 'message', { signal: ending.signal }))[0];
  };
  try {
    for await (const path of stats.isFile() ? [real] : walk(real, root, ending.signal)) {
      if (batch.push({ path, name: slashed(real, path) || basename(path) }) === BATCH) await match();
      if (found.length > OUTPUT_CHARS) break;
    }
    await match();
  } catch (error) {
    if (!ending.signal.aborted) throw error;
    throw new Error(
      `${found.slice(0, OUTPUT_CHARS)}[Stopped: too slow. Use a simpler pattern or a smaller folder.]`,
    );
  } finally {
    clearTimeout(timer);
    stop.removeEventListener('abort', end);
    await worker.terminate();
  }
  if (found.length <= OUTPUT_CHARS) return found || 'Nothing found.';
  return `${found.slice(0, found.lastIndexOf('\n', OUTPUT_CHARS))}\n[There is more. Narrow the path or the pattern.]`;
}
