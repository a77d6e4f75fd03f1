// .riff/plans/<id>-<name>/, and the earlier plan runner's .rafa/plans/, which are used where they are.
import { randomInt } from 'node:crypto';
import { join } from 'node:path';
import { messageOf, RiffError } from '../contract/errors.ts';
import { type Plan, planSchema } from '../contract/plan.ts';
import { listNames, readText, writeJson } from '../system/files.ts';
import { parseJson } from '../system/json.ts';
import { recordLine } from '../system/jsonl.ts';
import { appendLog } from './repo-files.ts';

const ID_CHARACTERS = 'ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789';

export const newPlanID = () =>
  Array.from({ length: 6 }, () => ID_CHARACTERS[randomInt(ID_CHARACTERS.length)]).join('');

export const planFile = (folder: string) => join(folder, 'plan.json');

export const isRafaPlan = (folder: string) => /[\\/]\.rafa[\\/]plans[\\/][^\\/]+$/.test(folder);

export async function readPlan(folder: string): Promise<Plan> {
  try {
    const text = await readText(planFile(folder));
    if (text === undefined) throw new Error('it is missing');
    return parseJson(text, planSchema);
  } catch (error) {
    throw new RiffError('INVALID', `Cannot use ${planFile(folder)}: ${messageOf(error)}`);
  }
}

export const writePlan = (folder: string, plan: Plan) => writeJson(planFile(folder), plan);

/** For when the work on a plan is thrown away: those tasks, and any that were begun, are to do again. */
export async function reopenTasks(folder: string, ids: string[]): Promise<void> {
  const plan = await readPlan(folder);
  const tasks = plan.tasks.map((task) =>
    task.status === 'completed' && !ids.includes(task.id)
      ? task
      : { ...task, status: 'pending' as const, attempts: 0 },
  );
  await writePlan(folder, {
    ...plan,
    tasks,
    status: tasks.some(({ status }) => status === 'completed') ? 'in_progress' : 'not_started',
  });
}

export const logProgress = (folder: string, event: string, data: object) =>
  appendLog(join(folder, 'progress.log'), recordLine({ timestamp: new Date(), event, data }));

export interface ListedPlan {
  folder: string;
  /** From the folder's name, where the plan cannot be read. */
  id: string;
  name: string;
  plan?: Plan;
  problem?: string;
}

export async function listPlans(repo: string): Promise<ListedPlan[]> {
  const plans: ListedPlan[] = [];
  for (const parent of ['.riff', '.rafa'].map((tool) => join(repo, tool, 'plans'))) {
    for (const entry of (await listNames(parent)).filter((name) => !name.startsWith('.'))) {
      const folder = join(parent, entry);
      const [id = '', ...name] = entry.split('-');
      plans.push(
        await readPlan(folder).then(
          (plan) => ({ folder, id: plan.id, name: plan.name, plan }),
          (error) => ({ folder, id, name: name.join('-'), problem: messageOf(error) }),
        ),
      );
    }
  }
  return plans.sort(
    (a, b) => (Date.parse(b.plan?.createdAt ?? '') || 0) - (Date.parse(a.plan?.createdAt ?? '') || 0),
  );
}

/** By id, name, or the start of an id. */
export async function findPlan(repo: string, wanted: string): Promise<ListedPlan> {
  const plans = await listPlans(repo);
  const exact = plans.filter(({ id, name }) => id === wanted || name.toLowerCase() === wanted.toLowerCase());
  const [first, second] = exact.length ? exact : plans.filter(({ id }) => wanted && id.startsWith(wanted));
  if (!first)
    throw new RiffError('NOT_FOUND', `No plan is called “${wanted}”. \`riff plan list\` shows them all.`);
  if (second)
    throw new RiffError(
      'INVALID',
      `“${wanted}” fits more than one plan. Use an id: ${first.id}, ${second.id}.`,
    );
  return first;
}
