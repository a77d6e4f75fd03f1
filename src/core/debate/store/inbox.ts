// The user's messages, a file each, from when they are sent until they are in the transcript.
import { rm } from 'node:fs/promises';
import { join } from 'node:path';
import { messageOf } from '../../contract/errors.ts';
import { type QueuedMessage, queuedMessageSchema } from '../../contract/message.ts';
import type { Problem } from '../../contract/stored.ts';
import { listNames, readText, writeJson } from '../../system/files.ts';
import { parseJson } from '../../system/json.ts';
import { layout } from './layout.ts';

let lastStamp = 0;

export function enqueue(folder: string, message: QueuedMessage): Promise<void> {
  // Names sort in the order of sending, even within one millisecond.
  lastStamp = Math.max(Date.now(), lastStamp + 1);
  return writeJson(join(layout(folder).inbox, `${lastStamp}.${message.id}.json`), message);
}

export async function readInbox(folder: string) {
  const letters: { message: QueuedMessage; remove(): Promise<void> }[] = [];
  const problems: Problem[] = [];
  for (const name of (await listNames(layout(folder).inbox))
    .filter((file) => file.endsWith('.json'))
    .sort()) {
    const path = join(layout(folder).inbox, name);
    try {
      const text = await readText(path);
      if (text === undefined) continue;
      letters.push({
        message: parseJson(text, queuedMessageSchema),
        remove: () => rm(path, { force: true }),
      });
    } catch (error) {
      problems.push({ file: `inbox/${name}`, message: messageOf(error) });
    }
  }
  return { letters, problems };
}
