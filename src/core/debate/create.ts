import { randomUUID } from 'node:crypto';
import { mkdir, rename, rm, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import type { z } from 'zod';
import type { Agent, Conversation } from '../contract/conversation.ts';
import { invalidFields, parseInput } from '../contract/errors.ts';
import { deriveTitle } from '../contract/format.ts';
import { newDebateSchema, type roleSchema } from '../contract/new-debate.ts';
import type { Runtime } from '../contract/runtime.ts';
import { toStoredDate } from '../contract/stored.ts';
import { PRIVATE_FILE, PRIVATE_FOLDER } from '../system/files.ts';
import { makeHomePrivate } from '../system/home.ts';
import type { Place } from './store/catalog.ts';
import { writeConversation } from './store/conversation-file.ts';
import { conversationsFolder, layout } from './store/layout.ts';
import { checkSupportFolders } from './support-folders.ts';

type Role = Omit<z.output<typeof roleSchema>, 'runtime'> & { runtime: Runtime };
type Setup = Omit<z.output<typeof newDebateSchema>, 'roles'> & { roles: Role[] };

export const agentOf = (
  { name, runtime, model, reasoning, instructions }: Role,
  id: string = randomUUID(),
): Agent => ({
  id,
  name,
  role: name,
  runtime,
  model: model || 'default',
  reasoning: reasoning || undefined,
  instructions,
});

/** `supportFolders` are URLs by now. */
export const conversationOf = ({ title, rounds, roles, ...rest }: Setup): Conversation => ({
  id: randomUUID(),
  title: title || deriveTitle(rest.prompt),
  createdAt: toStoredDate(new Date()),
  status: 'idle',
  maxRounds: rounds,
  ...rest,
  agents: roles.map((role) => agentOf(role)),
});

/** Only Claude reports cost, so without it a budget in dollars would never be reached. */
export function requireCountableBudget(conversation: Conversation): Conversation {
  const { budget, agents } = conversation;
  if (!budget?.usd || budget.tokens || agents.some(({ runtime }) => runtime === 'claude'))
    return conversation;
  throw invalidFields({ 'budget.usd': "None of these roles' CLIs reports cost. Set the budget in tokens." });
}

/** Checks what the user typed. Writes nothing. */
export async function planConversation(input: unknown, env: NodeJS.ProcessEnv): Promise<Conversation> {
  const setup = parseInput(newDebateSchema, input);
  const { urls, errors } = await checkSupportFolders(setup.supportFolders, env);
  if (Object.keys(errors).length > 0) throw invalidFields(errors);
  return requireCountableBudget(conversationOf({ ...setup, supportFolders: urls }));
}

/** Built aside and moved in, so that no list ever shows half a conversation. */
export async function saveNewConversation(
  home: string,
  conversation: Conversation,
  fill?: (folder: string) => Promise<void>,
): Promise<Place> {
  const { id } = conversation;
  const folder = join(conversationsFolder(home), id);
  const aside = join(conversationsFolder(home), `.${id}`);
  await makeHomePrivate(home);
  try {
    await mkdir(layout(aside).files, { recursive: true, mode: PRIVATE_FOLDER });
    await writeFile(layout(aside).transcript, '', { mode: PRIVATE_FILE });
    await fill?.(aside);
    await writeConversation(aside, conversation);
    await rename(aside, folder);
  } catch (error) {
    await rm(aside, { recursive: true, force: true });
    throw error;
  }
  return { id, folder };
}
