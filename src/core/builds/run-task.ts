// `riff run`: one task, from its prompt through an issue to an approved commit.
import { join } from 'node:path';
import { readText, writePrivate } from '../system/files.ts';
import type { BuildRun } from './build-run.ts';
import type { Forge } from './forge.ts';
import { progressOf } from './job.ts';
import { runLoop } from './loop.ts';
import { planIssue } from './planner.ts';
import { Halt } from './record.ts';
import { appendLog } from './repo-files.ts';
import { iterationFolder, type Session, updateSession } from './session-files.ts';

const DEFAULT_ITERATIONS = 10;

async function openForge(run: BuildRun): Promise<Forge | undefined> {
  const { links, repo } = run.record;
  if (!links) return undefined;
  const { openGitHub } = await import('./github.ts');
  const forge = await openGitHub({
    repo,
    env: run.needs.env,
    links,
    save: () => run.save(),
    tell: (news) => run.timeline.tell(news),
  });
  if (typeof forge !== 'string') return forge;
  // The task itself, or the work already shared, is there.
  if (links.issue || links.pr) throw new Halt('paused', forge);
  run.timeline.tell(`${forge} Running locally.`, undefined, 'failed');
  return undefined;
}

export async function runTask(run: BuildRun): Promise<void> {
  const { record } = run;
  const { folder } = record;
  const progress = progressOf(run, 'run');
  run.timeline.log = ({ kind, attempt }, text) =>
    appendLog(join(attempt ? iterationFolder(folder, attempt) : folder, `${kind}.log`), text);
  const note = (attempt: number, facts: object, change: Partial<Session>) =>
    updateSession(folder, ({ iterations = {} }) => ({
      ...change,
      iterations: {
        ...iterations,
        [attempt]: { ...iterations[attempt], ...JSON.parse(JSON.stringify(facts)) },
      },
      branch: record.workspace?.branch,
      base_branch: record.baseBranch,
      issue_number: record.links?.issue,
      pr_number: record.links?.pr,
    }));

  await run.settleCommands();
  const forge = await openForge(run);
  const workspace = await run.mainWorkspace(async () => forge?.fetchStart());

  // Read from the file each time: the user may edit it before a resume, and no worker can.
  let issue = await readText(join(folder, 'ISSUE.md'));
  if (issue === undefined) {
    const [prompt = '', named] = [await readText(join(folder, 'PROMPT.md')), await forge?.readTask()];
    const task = named ? `${named}${prompt.trim() && `\n\n## Extra instructions\n\n${prompt}`}` : prompt;
    const planned = await planIssue(run, task, workspace.record.path);
    if (planned.clarifications) await writePrivate(join(folder, 'CLARIFICATIONS.md'), planned.clarifications);
    await writePrivate(join(folder, 'ISSUE.md'), planned.issue);
    issue = planned.issue;
  }
  record.title = /^# +(.+)/m.exec(issue)?.[1]?.trim() ?? record.title;
  const { title, baseBranch } = record;
  const { maxIter = DEFAULT_ITERATIONS } = record.options;
  const cap = (progress.attemptsBefore ?? 0) + maxIter;
  await forge?.planned(title, issue);

  await runLoop(run, workspace, {
    title,
    brief: issue,
    // A run that reached its cap gets a new set of attempts when the user resumes it.
    maxAttempts: progress.attempts < cap ? cap : progress.attempts + maxIter,
    progress,
    began: (iteration) => note(iteration, {}, { status: 'working', iteration }),
    async worked(attempt, prMarkdown, sessionID, commit) {
      await writePrivate(join(iterationFolder(folder, attempt), 'PR.md'), `${prMarkdown}\n`);
      await note(attempt, { worker_session_id: sessionID }, { status: 'reviewing' });
      const made = forge && (await commit());
      if (made && made !== progress.base)
        await forge.committed({
          commit: made,
          branch: workspace.record.branch ?? '',
          baseBranch,
          title,
          prMarkdown,
        });
    },
    async reviewed(attempt, markdown, sessionID) {
      await writePrivate(join(iterationFolder(folder, attempt), 'REVIEW.md'), markdown);
      await note(attempt, { reviewer_session_id: sessionID }, {});
      await forge?.reviewed(attempt, markdown);
    },
  });
  await forge?.approved();
  await note(progress.attempts + 1, {}, { status: 'done', approved: true });
}
