import { existsSync } from 'node:fs';
import { rm, stat } from 'node:fs/promises';
import { isAbsolute, join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { isDeepStrictEqual } from 'node:util';
import { type Clock, systemClock } from '../agents/retry.ts';
import type { OpenSession } from '../agents/session.ts';
import { type BuildEvent, type BuildOptions, buildOptionsSchema } from '../contract/build.ts';
import { invalidFields, messageOf, parseInput, RiffError } from '../contract/errors.ts';
import { type Task, tasksSchema } from '../contract/plan.ts';
import type { CliRuntime } from '../contract/runtime.ts';
import { listNames, writePrivate } from '../system/files.ts';
import { expandHome, makeHomePrivate } from '../system/home.ts';
import { acquireLock, type Lock } from '../system/lock.ts';
import { BuildRun } from './build-run.ts';
import { findRepo, git, requireCommittable } from './git.ts';
import { lossesOf, mergeBuild, removeWorktrees } from './outcome.ts';
import { readPlan, reopenTasks, writePlan } from './plan-files.ts';
import {
  BUILD_LOCK,
  type BuildRecord,
  Halt,
  isRunning,
  readRecord,
  recordPaths,
  saveRecord,
  shortHash,
} from './record.ts';
import { createPlan, runPlan } from './run-plan.ts';
import { runTask } from './run-task.ts';
import { chooseSeats } from './seats.ts';
import { ASKING, answerFile, Timeline } from './timeline.ts';

const STOP = 'stop.flag';

export interface BuildNeeds {
  home: string;
  env: NodeJS.ProcessEnv;
  open: OpenSession;
  isInstalled(runtime: CliRuntime): Promise<boolean>;
  clock?: Clock;
}

/** How one run behaves. None of it is stored, so leave given once is not given for ever. */
export interface Manner {
  /** Somebody can answer questions. */
  attended: boolean;
  yes?: boolean;
  skipPermissions?: boolean;
  skipHooks?: boolean;
  listener?(event: BuildEvent): void;
}

async function take(folder: string, what: string): Promise<Lock> {
  const lock = await acquireLock(folder, BUILD_LOCK);
  if (typeof lock === 'number')
    throw new RiffError('CONFLICT', `${what} is already running, in process ${lock}.`);
  return lock;
}

async function perform(run: BuildRun): Promise<Pick<BuildRecord, 'status' | 'message'>> {
  const { record } = run;
  try {
    if (record.source) {
      await createPlan(run, record.source);
      return { status: 'ready', message: undefined };
    }
    await (record.kind === 'plan' ? runPlan(run) : runTask(run));
    const { workspace } = record;
    if (workspace)
      record.endCommit = await git(run.repo, [
        'rev-parse',
        workspace.inPlace ? 'HEAD' : `refs/heads/${workspace.branch}`,
      ]);
    return { status: 'approved', message: undefined };
  } catch (error) {
    const message = messageOf(error) || undefined;
    if (message) run.timeline.log?.({ kind: 'riff', title: message }, `\n${message}\n`);
    return { status: error instanceof Halt ? error.status : 'failed', message };
  }
}

/** Everything that a host can do with builds. */
export class Builds {
  private readonly running = new Map<Promise<unknown>, AbortController>();
  private readonly listeners: (() => void)[] = [];

  constructor(private readonly needs: BuildNeeds) {}

  get runningCount(): number {
    return this.running.size;
  }

  /** Called when a build starts or ends in this process. */
  onChange(listener: () => void): void {
    this.listeners.push(listener);
  }

  /** The root of the repository that holds a folder, once it is known that a build could start there. */
  async prepare(folder: string, options: BuildOptions): Promise<string> {
    const { env, isInstalled } = this.needs;
    const cwd = expandHome(folder.trim(), env);
    try {
      if (!isAbsolute(cwd) || !(await stat(cwd).catch(() => undefined))?.isDirectory())
        throw new Error(`There is no folder at “${cwd}”.`);
      const repo = await findRepo({ cwd, env });
      await requireCommittable({ cwd: repo, env });
      await chooseSeats(parseInput(buildOptionsSchema, options), isInstalled);
      return repo;
    } catch (error) {
      throw error instanceof RiffError && Object.keys(error.fields).length > 0
        ? error
        : invalidFields({ repo: messageOf(error) });
    }
  }

  /** Starts or resumes. `blank` is the record to use if the build has none yet. Resolves once it is running. */
  async start(
    blank: BuildRecord | string,
    options: BuildOptions,
    manner: Manner,
  ): Promise<{ ended: Promise<BuildRecord> }> {
    const { home, isInstalled, clock = systemClock } = this.needs;
    const id = typeof blank === 'string' ? blank : blank.id;
    const paths = recordPaths(home, id);
    await makeHomePrivate(home);
    const locks = [await take(paths.run, 'This build')];
    const release = () => Promise.all(locks.map((lock) => lock.release()));
    try {
      const record =
        typeof blank === 'string' || existsSync(paths.record) ? await readRecord(home, id) : blank;
      if (record.status === 'merged' || record.status === 'discarded') {
        if (record.kind === 'run') throw new RiffError('CONFLICT', `This build was ${record.status}.`);
        // Tasks that were added to a plan since are built on a new branch.
        Object.assign(record, { workspace: undefined, completed: [] });
      }
      record.options = {
        ...record.options,
        ...JSON.parse(JSON.stringify(parseInput(buildOptionsSchema, options))),
      };
      const seats = await chooseSeats(record.options, isInstalled);
      if (record.workspace?.inPlace ?? record.options.inPlace) {
        locks.push(
          await take(
            join(home, 'worktrees', `in-place-${shortHash(record.repo)}`),
            'Another build in this checkout',
          ),
        );
      }
      const stale = (await listNames(paths.run)).filter((name) => !name.endsWith('.lock'));
      await Promise.all(stale.map((name) => rm(join(paths.run, name), { recursive: true, force: true })));
      // What a crash will leave standing.
      await saveRecord(
        home,
        Object.assign(record, { status: 'stopped', message: undefined, endCommit: undefined }),
      );

      const stopper = new AbortController();
      const poll = setInterval(() => existsSync(join(paths.run, STOP)) && stopper.abort(), 100);
      const timeline = new Timeline(paths, manner.attended, manner.listener);
      const { yes = false, skipPermissions = false, skipHooks = false } = manner;
      const run = new BuildRun(record, {
        ...this.needs,
        clock,
        seats,
        timeline,
        signal: stopper.signal,
        yes,
        skipPermissions,
        skipHooks,
      });
      const ended = perform(run)
        .then(async (outcome) => {
          Object.assign(record, outcome);
          await run.save();
          return record;
        })
        .finally(async () => {
          clearInterval(poll);
          await release();
          this.running.delete(ended);
          this.announce();
        });
      ended.catch(() => {});
      this.running.set(ended, stopper);
      this.announce();
      return { ended };
    } catch (error) {
      await release();
      throw error;
    }
  }

  /** Wherever it runs. Resolves once it has stopped. */
  async stop(id: string): Promise<void> {
    const { run } = recordPaths(this.needs.home, id);
    for (let waited = 0; await isRunning(this.needs.home, id); waited += 50) {
      if (waited > 15_000) throw new RiffError('CONFLICT', 'The build was asked to stop and has not.');
      if (!existsSync(join(run, STOP))) await writePrivate(join(run, STOP), '');
      await sleep(50);
    }
  }

  async answer(id: string, questionID: string, answer: string): Promise<void> {
    const { run } = recordPaths(this.needs.home, id);
    if (!(await listNames(run)).includes(ASKING + questionID))
      throw new RiffError('CONFLICT', 'That question is no longer open.');
    await writePrivate(join(run, answerFile(questionID)), answer);
  }

  saveTasks(id: string, tasks: Task[], previous: Task[]): Promise<void> {
    return this.whileIdle(id, async (record) => {
      const parsed = parseInput(tasksSchema, tasks, ['tasks']);
      const plan = await readPlan(record.folder);
      const asSent = (value: unknown) => JSON.parse(JSON.stringify(value));
      if (!isDeepStrictEqual(asSent(plan.tasks), asSent(previous)))
        throw new RiffError('CONFLICT', 'plan.json was changed since you opened it.');
      await writePlan(record.folder, { ...plan, tasks: parsed });
      if (record.status === 'approved' && parsed.some(({ status }) => status !== 'completed'))
        record.status = 'stopped';
    });
  }

  merge(id: string): Promise<string> {
    return this.whileIdle(id, async (record) => {
      const message = await mergeBuild(record, { cwd: record.repo, env: this.needs.env });
      Object.assign(record, { status: 'merged', message, completed: [] });
      return message;
    });
  }

  discard(id: string, seen: string[]): Promise<void> {
    return this.whileIdle(id, async (record) => {
      const repo = { cwd: record.repo, env: this.needs.env };
      if (!isDeepStrictEqual(await lossesOf(record, repo), seen))
        throw new RiffError('CONFLICT', 'Its work has changed since you looked. Look again.');
      await removeWorktrees(record, repo);
      const status = record.kind === 'plan' && !record.source ? 'ready' : 'discarded';
      if (status === 'ready')
        await reopenTasks(record.folder, record.workspace?.inPlace ? [] : (record.completed ?? []));
      Object.assign(record, {
        status,
        message: undefined,
        workspace: undefined,
        endCommit: undefined,
        completed: [],
      });
    });
  }

  /** Stops every build of this process. */
  async close(): Promise<void> {
    for (const stopper of this.running.values()) stopper.abort();
    await Promise.allSettled([...this.running.keys()]);
  }

  private announce(): void {
    for (const listener of this.listeners) listener();
  }

  private async whileIdle<T>(id: string, change: (record: BuildRecord) => Promise<T>): Promise<T> {
    const { home } = this.needs;
    await readRecord(home, id);
    const lock = await take(recordPaths(home, id).run, 'This build');
    try {
      const record = await readRecord(home, id);
      const result = await change(record);
      await saveRecord(home, record);
      return result;
    } finally {
      await lock.release();
    }
  }
}
