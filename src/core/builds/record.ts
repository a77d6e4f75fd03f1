// What Riff knows of a build. It is kept in Riff's home, where neither a worker nor a cloned repository can write.

import { createHash } from 'node:crypto';
import { writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { z } from 'zod';
import { buildOptionsSchema, findingSchema } from '../contract/build.ts';
import { messageOf, RiffError } from '../contract/errors.ts';
import { PRIVATE_FILE, readText, writeJson } from '../system/files.ts';
import { parseJson } from '../system/json.ts';
import { lockHolder } from '../system/lock.ts';
import { linksSchema } from './forge.ts';

const workspaceSchema = z.looseObject({
  path: z.string(),
  /** Given to every git call, since the worktree's own pointer to it is within a worker's reach. */
  gitDir: z.string(),
  /** Absent on a detached head, in place. */
  branch: z.string().optional(),
  inPlace: z.boolean(),
  base: z.string(),
  /** The set-up command that has run here. */
  setUpWith: z.string().optional(),
  /** What git ignored before the first worker came. It is never committed, whatever becomes of .gitignore. */
  ignored: z.array(z.string()).optional(),
});
export type WorkspaceRecord = z.infer<typeof workspaceSchema>;

const progressSchema = z.looseObject({
  attempts: z.int(),
  /** Those of its attempts that came before the user last sent it back. They count against no cap. */
  attemptsBefore: z.int().optional(),
  findings: z.array(findingSchema),
  /** The commit that the task's diff starts from, and the files as they then were. */
  base: z.string().optional(),
  startTree: z.string().optional(),
  /** The paths that the worker wrote with its tools and, in place, with its commands. */
  touched: z.array(z.string()),
  /** What the next worker is told of the last attempt. */
  feedback: z.string().optional(),
  guidance: z.array(z.string()),
  /** The worker of the attempt in progress has finished, and need not be paid for again. */
  report: z.string().optional(),
  approved: z.object({ tree: z.string(), review: z.string() }).optional(),
  /** A commit hook has refused once, and is tried again before a worker is paid to mend it. */
  hookRefused: z.boolean().optional(),
  /** A task that runs beside others has its own. */
  workspace: workspaceSchema.optional(),
});
export type Progress = z.infer<typeof progressSchema>;

const recordSchema = z.looseObject({
  formatVersion: z.literal(1, { error: 'it is from a newer Riff' }),
  id: z.string(),
  kind: z.enum(['run', 'plan']),
  name: z.string(),
  title: z.string(),
  repo: z.string(),
  folder: z.string(),
  updatedAt: z.string(),
  status: z.enum(['ready', 'stopped', 'paused', 'failed', 'approved', 'merged', 'discarded']),
  message: z.string().optional(),
  options: buildOptionsSchema,
  /** What a plan is to be made from, until it has been. */
  source: z
    .object({
      text: z.string(),
      sourceFile: z.string(),
      debateID: z.string().optional(),
      turns: z.array(z.int()),
    })
    .optional(),
  links: linksSchema.optional(),
  /** Its worktree began as a pull request, whose code may be a stranger's. */
  startsFromPull: z.boolean().optional(),
  /** Where its worktree is to start, if not at the checkout's head. */
  startCommit: z.string().optional(),
  /** For a board task: the last entry of its history that the worker has been told of. */
  heardUpTo: z.int().optional(),
  baseBranch: z.string().optional(),
  workspace: workspaceSchema.optional(),
  /** Where its branch stood when it was approved. */
  endCommit: z.string().optional(),
  /** The plan's tasks whose commits are only on its branch. */
  completed: z.array(z.string()).optional(),
  /** Branches that hold work which could not be merged. */
  keptBranches: z.array(z.string()),
  progress: z.record(z.string(), progressSchema),
});
export type BuildRecord = z.infer<typeof recordSchema>;

export const BUILD_LOCK = 'build';

export const shortHash = (text: string) => createHash('sha256').update(text).digest('hex').slice(0, 12);

export const buildsFolder = (home: string) => join(home, 'builds');

export function recordPaths(home: string, id: string) {
  if (!/^[\da-f]{12}$/.test(id)) throw new RiffError('NOT_FOUND', `No build has the id “${id}”.`);
  const folder = join(buildsFolder(home), id);
  return {
    record: join(folder, 'build.json'),
    events: join(folder, 'events.jsonl'),
    run: join(folder, '.run'),
  };
}

/** In any process. */
export const isRunning = async (home: string, id: string) =>
  (await lockHolder(recordPaths(home, id).run, BUILD_LOCK)) !== undefined;

export function newRecord(
  facts: Pick<BuildRecord, 'kind' | 'name' | 'title' | 'repo' | 'folder'>,
): BuildRecord {
  const blank = { updatedAt: '', options: {}, keptBranches: [], progress: {} };
  return { formatVersion: 1, id: shortHash(facts.folder), status: 'ready', ...facts, ...blank };
}

export async function findRecord(home: string, id: string): Promise<BuildRecord | undefined> {
  const path = recordPaths(home, id).record;
  const text = await readText(path);
  try {
    return text === undefined ? undefined : parseJson(text, recordSchema);
  } catch (error) {
    throw new RiffError('UNREADABLE', `Cannot open ${path}: ${messageOf(error)}`);
  }
}

export async function readRecord(home: string, id: string): Promise<BuildRecord> {
  const record = await findRecord(home, id);
  if (!record) throw new RiffError('NOT_FOUND', `No build has the id “${id}”.`);
  return record;
}

/** Written with every record, so that one watcher hears of all builds. */
const BELL = '.changed';

export async function saveRecord(home: string, record: BuildRecord): Promise<void> {
  record.updatedAt = new Date().toISOString();
  await writeJson(recordPaths(home, record.id).record, record);
  await writeFile(join(buildsFolder(home), BELL), record.id, { mode: PRIVATE_FILE });
}

export const workspacesOf = ({ workspace, progress }: BuildRecord) =>
  [workspace, ...Object.values(progress).map((task) => task.workspace)].filter(
    (found) => found !== undefined,
  );

/** Ends a run in a state from which it can be resumed. */
export class Halt extends Error {
  constructor(
    readonly status: 'stopped' | 'paused' | 'failed',
    message = '',
  ) {
    super(message);
  }
}
