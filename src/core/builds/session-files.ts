// .riff/sessions/<time>-<slug>/: what a run leaves for people to read. Nothing in it approves anything.
import { writeFile } from 'node:fs/promises';
import { basename, join } from 'node:path';
import { z } from 'zod';
import { messageOf } from '../contract/errors.ts';
import { listNames, readText, writeJson } from '../system/files.ts';
import { parseJson } from '../system/json.ts';
import { makeBuildFolder, slugOf } from './repo-files.ts';

const sessionSchema = z.looseObject({
  task: z.string(),
  status: z.string(),
  iteration: z.int(),
  approved: z.boolean().default(false),
  iterations: z.record(z.string(), z.looseObject({})).optional(),
});
export type Session = z.infer<typeof sessionSchema>;

const sessionFile = (folder: string) => join(folder, 'session.json');

export const iterationFolder = (folder: string, iteration: number) =>
  join(folder, `iter-${String(iteration).padStart(2, '0')}`);

export async function createSession(repo: string, task: string, title: string): Promise<string> {
  const now = new Date();
  const local = new Date(now.getTime() - now.getTimezoneOffset() * 60_000).toISOString().slice(0, -1);
  const stamp = local.slice(0, 19).replace(/[-:]/g, '').replace('T', '-');
  const folder = await makeBuildFolder(repo, 'sessions', [stamp, slugOf(title)].filter(Boolean).join('-'));
  await writeFile(join(folder, 'PROMPT.md'), task);
  await writeJson(sessionFile(folder), {
    task,
    status: 'planning',
    iteration: 1,
    approved: false,
    created_at: local,
  });
  return folder;
}

export const readSession = async (folder: string) =>
  parseJson((await readText(sessionFile(folder))) ?? '', sessionSchema);

export async function updateSession(
  folder: string,
  change: (session: Session) => Partial<Session>,
): Promise<void> {
  const session = await readSession(folder);
  await writeJson(sessionFile(folder), { ...session, ...change(session) });
}

/** Newest first. One that cannot be read is listed with the reason. */
export async function listSessions(repo: string) {
  const parent = join(repo, '.riff', 'sessions');
  const folders = (await listNames(parent))
    .filter((name) => !name.startsWith('.'))
    .sort()
    .reverse()
    .map((name) => join(parent, name));
  const sessions: { name: string; folder: string; session?: Session; problem?: string }[] = [];
  for (const folder of folders) {
    const read = await readSession(folder).then(
      (session) => ({ session }),
      (error) => ({ problem: `session.json: ${messageOf(error)}` }),
    );
    sessions.push({ name: basename(folder), folder, ...read });
  }
  return sessions;
}
