import { utimes } from 'node:fs/promises';
import { join } from 'node:path';
import { z } from 'zod';
import {
  type Agent,
  type Conversation,
  conversationSchema,
  FORMAT_VERSION,
} from '../../contract/conversation.ts';
import { messageOf, RiffError } from '../../contract/errors.ts';
import { fileStamp, listNames, readText, writeJson } from '../../system/files.ts';
import { parseJson } from '../../system/json.ts';
import { withLock } from '../../system/lock.ts';
import { layout } from './layout.ts';

const knownFormat = z
  .looseObject({ formatVersion: z.unknown().optional() })
  .refine(({ formatVersion }) => !(Number(formatVersion) > FORMAT_VERSION), {
    error: ({ input }) =>
      `it is in format ${(input as Conversation).formatVersion}, from a newer Riff. Update Riff to open it`,
  });
const fileSchema = knownFormat.transform((value): unknown => value).pipe(conversationSchema);

/** The earlier app deleted the file before moving its replacement in, so a crash could leave only that. */
async function readLeftover(folder: string): Promise<string | undefined> {
  const name = (await listNames(folder)).find((file) =>
    /^\.conversation\.json\.[\dA-F-]{36}\.tmp$/.test(file),
  );
  return name && readText(join(folder, name));
}

export async function readConversation(folder: string): Promise<Conversation> {
  const path = layout(folder).conversation;
  try {
    const text = (await readText(path)) ?? (await readLeftover(folder));
    if (text === undefined) throw new Error('it is missing');
    return parseJson(text, fileSchema);
  } catch (error) {
    throw new RiffError('UNREADABLE', `Cannot open ${path}: ${messageOf(error).replace(path, 'it')}`);
  }
}

/** Reads again only when the file has changed, and otherwise gives the same object. */
export function conversationReader(folder: string): () => Promise<Conversation> {
  let last: { stamp: string; conversation: Conversation } | undefined;
  return async () => {
    const stamp = await fileStamp(layout(folder).conversation);
    if (last?.stamp !== stamp) last = { stamp, conversation: await readConversation(folder) };
    return last.conversation;
  };
}

/** An id from disk names a folder only if it is one plain word. */
export const agentFolder = (folder: string, id: string) =>
  /^\w[\w-]{0,99}$/.test(id) ? join(layout(folder).agents, id) : undefined;

async function writeAgent(folder: string, agent: Agent): Promise<void> {
  const home = agentFolder(folder, agent.id);
  if (home) await writeJson(join(home, 'agent.json'), agent);
}

export async function writeConversation(folder: string, next: Conversation, previous?: Conversation) {
  const changed = next.agents.filter((agent) => !previous?.agents.includes(agent));
  await Promise.all(changed.map((agent) => writeAgent(folder, agent)));
  await writeJson(layout(folder).conversation, { ...next, formatVersion: FORMAT_VERSION });
}

/** Lists watch only the parent folder, where a touch of this one shows and a write inside it does not. */
export async function announceChange(folder: string): Promise<void> {
  const now = new Date();
  await utimes(folder, now, now).catch(() => {});
}

/** The one way to change conversation.json, so that a rename and a run in two processes keep each other's edits. */
export async function editConversation(folder: string, edit: (conversation: Conversation) => Conversation) {
  // Before the lock, which is a write: a file that we cannot read must be left exactly as it is.
  await readConversation(folder);
  await withLock(layout(folder).run, 'edit', async () => {
    const previous = await readConversation(folder);
    await writeConversation(folder, edit(previous), previous);
  });
  await announceChange(folder);
}
