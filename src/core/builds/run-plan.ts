// Takes a plan's tasks through the loop: in order, or side by side where they do not depend on each other.

import { rm, writeFile } from 'node:fs/promises';
import { basename, join } from 'node:path';
import type { Plan, Task } from '../contract/plan.ts';
import { serial } from '../system/serial.ts';
import type { BuildRun } from './build-run.ts';
import { git } from './git.ts';
import { type Job, progressOf } from './job.ts';
import { runLoop } from './loop.ts';
import { mergeTask, moveTo } from './merge-task.ts';
import { isRafaPlan, logProgress, readPlan, writePlan } from './plan-files.ts';
import { planTasks } from './planner.ts';
import { taskBrief } from './prompts.ts';
import { type BuildRecord, Halt } from './record.ts';
import { appendLog, requireInside } from './repo-files.ts';
import { setUp } from './verify.ts';
import { addWorktree, Workspace } from './workspace.ts';

const MAX_ATTEMPTS = 5;

/** The earlier runner knew no dependencies, so in its plans the order is all there is to go by. */
export function readyTasks({ tasks }: Plan, inOrder: boolean): Task[] {
  const done = new Set(tasks.filter(({ status }) => status === 'completed').map(({ id }) => id));
  const needs = (task: Task, index: number) =>
    task.dependencies ?? (inOrder ? tasks.slice(0, index).map(({ id }) => id) : []);
  return tasks.filter((task, index) => !done.has(task.id) && needs(task, index).every((id) => done.has(id)));
}

export async function createPlan(
  run: BuildRun,
  { sourceFile, debateID, ...source }: NonNullable<BuildRecord['source']>,
): Promise<void> {
  const { folder, name } = run.record;
  const planned = await planTasks(run, source);
  const id = basename(folder).slice(0, 6);
  await writePlan(folder, {
    id,
    name,
    ...planned,
    sourceFile,
    debateID,
    createdAt: new Date().toISOString(),
    status: 'not_started',
  });
  run.record.source = undefined;
}

class PlanRun {
  private readonly folder: string;
  private readonly writing = serial();
  private readonly merging = serial();

  constructor(
    private readonly run: BuildRun,
    private plan: Plan,
    private readonly main: Workspace,
  ) {
    this.folder = run.record.folder;
  }

  /** On the file as it is now, so that an edit by hand during the run is kept. */
  update(change: Partial<Plan>, taskID?: string, taskChange?: Partial<Task>): Promise<void> {
    return this.writing(async () => {
      const plan = await readPlan(this.folder);
      this.plan = {
        ...plan,
        ...change,
        tasks: plan.tasks.map((task) => (task.id === taskID ? { ...task, ...taskChange } : task)),
      };
      await writePlan(this.folder, this.plan);
    });
  }

  async runAll(): Promise<void> {
    const { progress, options } = this.run.record;
    const jobs = this.main.record.inPlace ? 1 : (options.jobs ?? 1);
    const running = new Map<string, Promise<void>>();
    const faults: unknown[] = [];
    const isInMain = ({ id }: Task) => progress[id]?.base !== undefined && !progress[id]?.workspace;
    for (;;) {
      const ready = faults.length
        ? []
        : readyTasks(this.plan, isRafaPlan(this.folder)).filter(({ id }) => !running.has(id));
      // A task that was begun in the plan's own worktree has left its files there, and goes first and alone.
      const begun = this.plan.tasks.find((task) => task.status !== 'completed' && isInMain(task));
      for (const task of ready.filter(({ id }) => !begun || id === begun.id).slice(0, jobs - running.size)) {
        const ownWorktree = progress[task.id]?.workspace !== undefined || (jobs > 1 && !begun);
        const done = this.runOne(task, ownWorktree).catch((error) => void faults.push(error));
        running.set(
          task.id,
          done.finally(() => running.delete(task.id)),
        );
      }
      if (running.size === 0) break;
      await Promise.race(running.values());
    }
    if (faults.length > 0) throw faults[0];
    const left = this.plan.tasks.find(({ status }) => status !== 'completed');
    if (left)
      throw new Halt(
        'paused',
        `${left.id} cannot start: a task that was already begun now waits for it. Change the dependencies back.`,
      );
  }

  private jobFor(task: Task): Job {
    const { folder } = this;
    const { id } = task;
    const progress = progressOf(this.run, id);
    // A task that ran out of attempts gets a new set when the user runs the plan again.
    progress.attempts =
      task.attempts >= MAX_ATTEMPTS ? 0 : Math.max(task.attempts, progress.attempts % MAX_ATTEMPTS);
    return {
      taskID: id,
      title: task.title,
      brief: taskBrief(this.plan, task),
      maxAttempts: MAX_ATTEMPTS,
      progress,
      began: (attempt) => {
        logProgress(folder, 'task_started', { task_id: id, attempt });
        appendLog(
          join(folder, 'output.log'),
          `\n=== Task ${id}, Attempt ${attempt} ===\nStarted: ${new Date().toISOString()}\n`,
        );
        return this.update({}, id, { status: 'in_progress', attempts: attempt - 1 });
      },
      rejected: (attempt) => {
        logProgress(folder, 'task_failed', {
          task_id: id,
          attempt,
          reason: progress.feedback?.split('\n')[0] ?? 'Changes requested',
        });
        appendLog(join(folder, 'output.log'), `\n=== Task ${id}: FAILED ===\n`);
        return this.update({}, id, { attempts: attempt });
      },
    };
  }

  private async runOne(task: Task, ownWorktree: boolean): Promise<void> {
    const { run, folder } = this;
    const job = this.jobFor(task);
    try {
      await (ownWorktree ? this.runApart(job) : runLoop(run, this.main, job));
    } catch (error) {
      const isSpent = job.progress.attempts >= MAX_ATTEMPTS;
      if (isSpent) logProgress(folder, 'plan_failed', { task_id: task.id, attempts: MAX_ATTEMPTS });
      else logProgress(folder, 'plan_cancelled', { last_task_id: task.id });
      await this.update(isSpent ? { status: 'failed' } : {}, task.id, {
        status: isSpent ? 'failed' : 'pending',
      });
      throw error;
    }
    await this.update({}, task.id, { status: 'completed', attempts: job.progress.attempts + 1 });
    logProgress(folder, 'task_completed', { task_id: task.id });
    appendLog(join(folder, 'output.log'), `\n=== Task ${task.id}: SUCCESS ===\n`);
    const { workspace } = job.progress;
    delete run.record.progress[task.id];
    run.record.completed = [...(run.record.completed ?? []), task.id];
    await run.save();
    if (!workspace?.branch) return;
    await git(run.repo, ['worktree', 'remove', '--force', workspace.path]);
    await git(run.repo, ['branch', '-D', workspace.branch]);
  }

  private async runApart(job: Job): Promise<void> {
    const { run, main } = this;
    job.progress.workspace ??= await addWorktree(
      run.repo,
      run.needs.home,
      `${run.record.name}-${job.taskID}`,
      main.record.base,
    );
    await run.save();
    const own = new Workspace(job.progress.workspace, run.needs.env);
    // Set-up runs as the user, so it sees the plan's first commit and nothing that a worker has written since.
    await setUp(run, own, job.taskID);
    if (!job.progress.base) await moveTo(own, await main.tip());
    for (let merged = false; !merged; ) {
      const commit = await runLoop(run, own, job);
      merged = await this.merging(() => mergeTask(run, main, own, job, commit));
    }
  }
}

/** The same work would be paid for twice. */
async function confirmBesideBoard(run: BuildRun, { boardProject }: Plan): Promise<void> {
  if (boardProject === undefined || run.needs.yes || run.record.workspace) return;
  const sent = `This plan's tasks were sent to the board, in “${boardProject}”.`;
  if (
    (await run.timeline.ask({ kind: 'approval', text: `${sent} Build them here as well?` }, run.signal)) !==
    'yes'
  )
    throw new Halt('paused', `${sent} Build them from there with \`riff work\`, or here with \`--yes\`.`);
}

export async function runPlan(run: BuildRun): Promise<void> {
  const { folder, repo } = run.record;
  const plan = await readPlan(folder);
  if (plan.tasks.every(({ status }) => status === 'completed')) return;
  const started = Date.now();
  const lockFile = join(folder, 'run.lock');
  for (const name of ['', 'output.log', 'progress.log']) await requireInside(repo, join(folder, name));
  await confirmBesideBoard(run, plan);
  await run.settleCommands();
  run.timeline.log = (_, text) => appendLog(join(folder, 'output.log'), text);
  const planRun = new PlanRun(run, plan, await run.mainWorkspace());
  // For people and scripts. The lock that counts also knows when its process started.
  await rm(lockFile, { force: true });
  await writeFile(lockFile, String(process.pid), { flag: 'wx' });
  try {
    logProgress(folder, 'plan_started', { plan_id: plan.id });
    await planRun.update({ status: 'in_progress' });
    await planRun.runAll();
    await planRun.update({ status: 'completed' });
    const { length } = plan.tasks;
    logProgress(folder, 'plan_completed', {
      total_tasks: length,
      succeeded_tasks: length,
      duration_ms: Date.now() - started,
    });
  } finally {
    await rm(lockFile, { force: true });
  }
}
