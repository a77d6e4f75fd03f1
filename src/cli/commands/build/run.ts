import { basename } from 'node:path';
import { adoptedRecord, newRun } from '../../../core/builds/create.ts';
import { summarise } from '../../../core/builds/follow.ts';
import { findRepo } from '../../../core/builds/git.ts';
import { lossesOf } from '../../../core/builds/outcome.ts';
import { findRecord, readRecord, shortHash } from '../../../core/builds/record.ts';
import { listSessions } from '../../../core/builds/session-files.ts';
import { RiffError } from '../../../core/contract/errors.ts';
import { deriveTitle, firstWords } from '../../../core/contract/format.ts';
import { riff } from '../../engine.ts';
import { confirm } from '../../output/confirm.ts';
import { err, inertLine, out, printJson } from '../../output/terminal.ts';
import { type BuildFlags, optionsOf, performBuild } from './perform.ts';
import { taskFromEditor, taskFromFlag } from './task-text.ts';

interface RunFlags extends BuildFlags {
  prompt?: string;
  resume?: string | true;
  gh?: boolean;
  issue?: number;
  pr?: number;
}

/** With what is true now: session.json cannot say that its process has died. */
async function sessionsOf(repo: string) {
  return Promise.all(
    (await listSessions(repo)).map(async ({ session, ...place }) => {
      const record = await findRecord(riff.home, shortHash(place.folder)).catch(() => undefined);
      const status = record
        ? (await summarise(riff.home, record)).status
        : !session
          ? 'unreadable'
          : session.approved
            ? 'approved'
            : 'stopped';
      return {
        ...place,
        id: record?.id,
        status,
        iteration: session?.iteration,
        task: session?.task || record?.title,
      };
    }),
  );
}

async function sessionToResume(repo: string, wanted: string | true) {
  const sessions = await sessionsOf(repo);
  const found = sessions.filter(({ name, id, status }) =>
    wanted === true
      ? ['stopped', 'paused', 'failed'].includes(status)
      : name.startsWith(wanted) || id === wanted,
  );
  const session =
    found.find(({ name }) => name === wanted) ??
    (wanted === true || found.length === 1 ? found[0] : undefined);
  if (!session)
    throw new RiffError('NOT_FOUND', 'There is not one such session to resume. `riff sessions` lists them.');
  if (session.problem) throw new RiffError('INVALID', `${session.folder}: ${session.problem}`);
  return adoptedRecord('run', repo, session.folder, deriveTitle(session.task ?? ''));
}

export async function runCommand(flags: RunFlags): Promise<void> {
  const { prompt, resume, gh, issue, pr } = flags;
  if (!gh && (issue || pr)) throw new RiffError('INVALID', '--issue and --pr need --gh.');
  if (gh && flags.inPlace)
    throw new RiffError('INVALID', '--gh needs a branch of its own, so it cannot go with --in-place.');
  if (resume && (prompt || gh))
    throw new RiffError('INVALID', '--resume goes on with the task and the links that the session has.');
  const repo = await riff.builds.prepare(process.cwd(), optionsOf(flags));
  const readTask = async () =>
    prompt !== undefined ? taskFromFlag(prompt) : issue || pr ? '' : taskFromEditor();
  const record = resume
    ? await sessionToResume(repo, resume)
    : await newRun(repo, await readTask(), gh ? { issue, pr } : undefined);
  await performBuild(record, flags, `riff run --resume ${basename(record.folder)}`);
}

export async function printSessions({ json }: { json?: boolean }): Promise<void> {
  const cwd = process.cwd();
  const sessions = await sessionsOf(await findRepo({ cwd, env: process.env }).catch(() => cwd));
  if (json) return printJson(sessions, 2);
  if (sessions.length === 0) err.line('No sessions here yet. Start one: riff run --prompt "The task"');
  const width = Math.max(0, ...sessions.map(({ name }) => name.length));
  for (const { name, status, iteration, task, problem } of sessions) {
    out.line(
      `${inertLine(name).padEnd(width)}  ${status.padEnd(10)}  ${String(iteration ?? '').padStart(2)}  ${inertLine(problem ?? firstWords(task ?? '', 60))}`,
    );
  }
}

export async function mergeCommand(id: string): Promise<void> {
  err.line(inertLine(await riff.builds.merge(id)));
}

export async function discardCommand(id: string, { yes }: { yes?: boolean }): Promise<void> {
  const record = await readRecord(riff.home, id);
  const losses = await lossesOf(record, { cwd: record.repo, env: process.env });
  if (losses.length > 0)
    err.line(`This would be lost:\n${losses.map((line) => `  ${inertLine(line)}`).join('\n')}`);
  if (losses.length > 0 && !yes && !(await confirm('Discard it?')))
    throw new RiffError('CONFLICT', 'Nothing was discarded. `--yes` confirms it.');
  await riff.builds.discard(id, losses);
  err.line('Discarded.');
}
