// A board task as a build, and the build's outcome as a result.
import { join } from 'node:path';
import { historyOf } from '../board/events.ts';
import { getTask } from '../board/queries.ts';
import type { BoardStore } from '../board/store.ts';
import { newRun } from '../builds/create.ts';
import { headWith } from '../builds/git.ts';
import { progressOf } from '../builds/job.ts';
import { diffOf } from '../builds/outcome.ts';
import { type BuildRecord, findRecord, isRunning, saveRecord } from '../builds/record.ts';
import { type BoardTask, type HistoryEntry, taskMarkdown } from '../contract/board.ts';
import type { NewResult } from '../contract/board-input.ts';
import { limits } from '../contract/limits.ts';
import { readText, writePrivate } from '../system/files.ts';
import type { Riff } from './riff.ts';

/** The task's build, while its work is still on a branch of this repository. */
async function openBuildOf({ home }: Riff, { build_id }: BoardTask, repo: string) {
  const record = build_id ? await findRecord(home, build_id) : undefined;
  return record?.repo === repo && record.status !== 'merged' && record.status !== 'discarded'
    ? record
    : undefined;
}

/** Approving a task merges nothing, so the work that this one waits for may be on branches still. */
async function newBuildOf(
  riff: Riff,
  store: BoardStore,
  task: BoardTask,
  repo: string,
): Promise<BuildRecord> {
  const earlier = await Promise.all(
    task.dependencies.map((id) => openBuildOf(riff, getTask(store, { id }), repo)),
  );
  const commits = earlier.flatMap((record) => record?.endCommit ?? []);
  const startCommit = commits.length > 0 ? await headWith({ cwd: repo, env: riff.env }, commits) : undefined;
  return { ...(await newRun(repo, taskMarkdown(task))), startCommit };
}

export const isBeingBuilt = async ({ home }: Riff, { build_id }: BoardTask) =>
  build_id !== null && isRunning(home, build_id);

/**
 * What was said each time a result was sent back or turned down. A key's feedback holds the task until a person allows
 * it. A status message holds nothing, so only the person's own is passed on.
 */
const refusalsIn = (history: HistoryEntry[]) =>
  history
    .filter(({ type }) => type !== 'task.updated')
    .filter(
      ({ type }, index, steps) =>
        type === 'task.feedback_given' || steps[index - 1]?.type === 'task.result_submitted',
    )
    .map(({ id, type, by, text }) => ({
      id,
      text: ((type === 'task.feedback_given' || by === null) && text) || 'The last result was turned down.',
    }));

/** Ready to start: with the task's words as they now are, and with the feedback that it has not yet had. */
export async function buildFor(
  riff: Riff,
  store: BoardStore,
  task: BoardTask,
  repo: string,
): Promise<BuildRecord> {
  const record = (await openBuildOf(riff, task, repo)) ?? (await newBuildOf(riff, store, task, repo));
  const [issueFile, issue] = [join(record.folder, 'ISSUE.md'), `# ${taskMarkdown(task)}\n`];
  const progress = progressOf({ record }, 'run');
  const workAgain = () => {
    if (progress.approved) progress.attempts++;
    Object.assign(progress, { attemptsBefore: progress.attempts, report: undefined, approved: undefined });
  };
  if ((await readText(issueFile)) !== issue) workAgain();
  for (const { id, text } of refusalsIn(historyOf(store, task.id))) {
    if (id <= (record.heardUpTo ?? 0)) continue;
    workAgain();
    progress.guidance.push(text);
    record.heardUpTo = id;
  }
  await saveRecord(riff.home, record);
  // With an issue already there, no planner is paid to write one.
  await writePrivate(issueFile, issue);
  return record;
}

export async function resultOf({ env }: Riff, record: BuildRecord): Promise<NewResult> {
  const diff = await diffOf(record, { cwd: record.repo, env });
  const summary = progressOf({ record }, 'run').report?.slice(0, limits.board.textChars);
  if (diff && diff.length < limits.board.resultChars)
    return { result_type: 'diff', result_data: `${diff}\n`, summary };
  const why = diff
    ? `The diff is too long for the board. It is on \`${record.workspace?.branch}\`.`
    : 'No file needed changing.';
  return { result_type: 'text', result_data: why, summary };
}
