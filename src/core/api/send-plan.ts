import { chooseProject } from '../board/choose-project.ts';
import { syncEntries } from '../board/entries.ts';
import type { BoardStore } from '../board/store.ts';
import { isRafaPlan, readPlan, writePlan } from '../builds/plan-files.ts';
import { type BuildRecord, isRunning } from '../builds/record.ts';
import { newTaskSchema, parseFields } from '../contract/board-input.ts';
import { RiffError } from '../contract/errors.ts';

/** Puts a plan's open tasks on the board, under an initiative with the plan's name. */
export async function sendPlan(store: BoardStore, record: BuildRecord, projectName?: string) {
  if (await isRunning(store.home, record.id))
    throw new RiffError('CONFLICT', 'This plan is being built. Stop it first.');
  const plan = await readPlan(record.folder);
  const open = plan.tasks.filter(({ status }) => status !== 'completed');
  if (open.length === 0) throw new RiffError('CONFLICT', 'Every task of this plan is completed.');
  if (record.completed?.length)
    throw new RiffError(
      'CONFLICT',
      'Some of this plan is built but not merged, and the board would go on without it. Finish the plan, or discard that work.',
    );
  // The earlier runner's plans name no dependencies, and rely on their order.
  const isInOrder = isRafaPlan(record.folder);
  const openIDs = new Set(open.map(({ id }) => id));
  const tasks = open.map(({ id, title, description, acceptanceCriteria, dependencies }, index) => ({
    key: id,
    ...parseFields(newTaskSchema, {
      title,
      description:
        `${description}\n\nAcceptance criteria:\n\n${acceptanceCriteria.map((criterion) => `- ${criterion}`).join('\n')}`.trim(),
      initiative: plan.name,
      source: 'plan',
      source_session_id: plan.id,
      dependencies:
        dependencies?.filter((other) => openIDs.has(other)) ??
        (isInOrder
          ? open
              .slice(0, index)
              .slice(-1)
              .map((task) => task.id)
          : []),
    }),
  }));
  const { name } = await chooseProject(store, { named: projectName, folder: record.repo });
  const { project, added } = await syncEntries(store, { project: name, origin: `plan ${plan.id}`, tasks });
  await writePlan(record.folder, { ...plan, boardProject: project.name });
  return { project, initiative: plan.name, added: added.length };
}
