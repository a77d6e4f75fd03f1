import { parse, relative } from 'node:path';
import { planFromDebate } from '../../../core/api/plan-from-debate.ts';
import { sendPlan } from '../../../core/api/send-plan.ts';
import { adoptedRecord, newPlan } from '../../../core/builds/create.ts';
import { findRepo } from '../../../core/builds/git.ts';
import { findPlan, type ListedPlan, listPlans, planFile, readPlan } from '../../../core/builds/plan-files.ts';
import { findRecord, shortHash } from '../../../core/builds/record.ts';
import { RiffError } from '../../../core/contract/errors.ts';
import { plural } from '../../../core/contract/format.ts';
import type { Plan } from '../../../core/contract/plan.ts';
import { riff } from '../../engine.ts';
import { err, inert, inertLine, out, printJson } from '../../output/terminal.ts';
import { type BoardFlags, withBoard } from '../board/with-board.ts';
import { absolutePath, readPrompt } from '../debate/arguments.ts';
import { type BuildFlags, optionsOf, performBuild } from './perform.ts';

export const repoHere = () => findRepo({ cwd: process.cwd(), env: process.env });

export const taskMarks = { pending: '○', in_progress: '◐', completed: '●', failed: '✗' };

export const describePlan = ({ status, tasks, boardProject }: Plan) =>
  boardProject !== undefined && status === 'not_started'
    ? `sent to the board, in “${inertLine(boardProject)}”`
    : `${status.replace('_', ' ')}, ${tasks.filter((task) => task.status === 'completed').length} of ${tasks.length} done`;

export async function planFromDesign(repo: string, design: string) {
  const text = (await readPrompt(undefined, design)) ?? '';
  return newPlan(repo, parse(design).name, {
    text,
    sourceFile: relative(repo, absolutePath(design)),
    turns: [],
  });
}

/** Refuses a broken plan.json, unless its planner has yet to write it. */
export async function recordOfPlan(repo: string, { folder, name }: ListedPlan) {
  const record = await findRecord(riff.home, shortHash(folder));
  if (!record?.source) await readPlan(folder);
  return record ?? adoptedRecord('plan', repo, folder, name);
}

export async function createPlanCommand(
  design: string | undefined,
  flags: BuildFlags & { fromDebate?: string },
): Promise<void> {
  const { fromDebate } = flags;
  if (!design === !fromDebate)
    throw new RiffError('INVALID', 'Give a design file or --from-debate, one of the two.');
  const repo = await riff.builds.prepare(process.cwd(), optionsOf(flags));
  const blank = await (design ? planFromDesign(repo, design) : planFromDebate(riff, fromDebate ?? '', repo));
  const { status, folder, name } = await performBuild(blank, flags, `riff plan run ${blank.name}`);
  if (status === 'ready')
    err.line(`\nEdit ${inertLine(planFile(folder))} if you like, then: riff plan run ${name}`);
}

export async function runPlanCommand(id: string, flags: BuildFlags): Promise<void> {
  if (flags.inPlace && (flags.jobs ?? 1) > 1)
    throw new RiffError('INVALID', '--jobs needs worktrees, so it cannot go with --in-place.');
  const repo = await riff.builds.prepare(process.cwd(), optionsOf(flags));
  const listed = await findPlan(repo, id);
  const again = `riff plan run ${listed.id}`;
  const { status } = await performBuild(await recordOfPlan(repo, listed), flags, again);
  if (status === 'ready') err.line(`\nThe plan is written. Look it over, then: ${inertLine(again)}`);
}

export async function listPlansCommand({ json }: { json?: boolean } = {}): Promise<void> {
  const plans = await listPlans(await repoHere());
  for (const { problem } of plans) if (problem) err.line(err.paint('yellow', inertLine(problem)));
  const readable = plans.flatMap(({ plan }) => plan ?? []);
  if (json) return printJson(readable, 2);
  if (plans.length === 0) err.line('No plans here yet. Make one: riff plan create DESIGN.md');
  for (const plan of readable)
    out.line(`${inertLine(plan.id)}  ${inertLine(plan.name)}  ${out.paint('dim', describePlan(plan))}`);
}

export async function showPlanCommand(id: string, { json }: { json?: boolean }): Promise<void> {
  const { folder } = await findPlan(await repoHere(), id);
  const plan = await readPlan(folder);
  if (json) return printJson(plan, 2);
  out.line(
    `${out.paint('bold', inertLine(plan.name))} ${out.paint('dim', inertLine(`${plan.id} · ${describePlan(plan)} · ${folder}`))}\n${inert(plan.description)}`,
  );
  for (const { id, title, status, description, acceptanceCriteria, dependencies } of plan.tasks) {
    const after = dependencies?.length ? ` (after ${dependencies.join(', ')})` : '';
    out.line(`\n${taskMarks[status]} ${out.paint('bold', inertLine(`${id} ${title}`))}${inertLine(after)}`);
    out.line(
      inert(
        [description, ...acceptanceCriteria.map((criterion) => `- ${criterion}`)].filter(Boolean).join('\n'),
      ).replace(/^/gm, '  '),
    );
  }
}

export async function sendPlanCommand(id: string, flags: BoardFlags): Promise<void> {
  const repo = await repoHere();
  const record = await recordOfPlan(repo, await findPlan(repo, id));
  const { project, initiative, added } = await withBoard(flags, (store) =>
    sendPlan(store, record, flags.project),
  );
  out.line(
    inertLine(`Added ${plural(added, 'task')} to “${project.name}”, under the initiative “${initiative}”.`),
  );
  err.line('Build them with `riff work`, or let your own agents take them after `riff setup`.');
}
