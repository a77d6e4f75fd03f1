// Adding, editing and removing tasks.
import { person } from '../../../core/board/actor.ts';
import { findProject } from '../../../core/board/find-project.ts';
import { findTaskID, getTask } from '../../../core/board/queries.ts';
import type { BoardStore } from '../../../core/board/store.ts';
import { addTask, editTask, removeTask } from '../../../core/board/tasks.ts';
import { newTaskSchema, parseFields, taskEditSchema } from '../../../core/contract/board-input.ts';
import { RiffError } from '../../../core/contract/errors.ts';
import { plural } from '../../../core/contract/format.ts';
import { err, inertLine, out, printJson } from '../../output/terminal.ts';
import { absolutePath } from '../debate/arguments.ts';
import { type BoardFlags, projectOf, withBoard } from './with-board.ts';

interface TaskFlags extends BoardFlags {
  title?: string;
  description?: string;
  priority?: number;
  scope?: string;
  initiative?: string;
  /** False from --no-after. */
  after?: string[] | false;
}

const fieldsOf = (
  store: BoardStore,
  { title, description, priority, scope, initiative, after }: TaskFlags,
) => ({
  title,
  description,
  priority,
  scope,
  initiative,
  dependencies: after === false ? [] : after?.map((typed) => findTaskID(store, typed)),
});

async function addFrom(file: string, flags: BoardFlags): Promise<void> {
  const { readManifest, syncManifest } = await import('../../../core/board/manifest.ts');
  const warn = (message: string) => err.line(`${err.paint('yellow', 'warning:')} ${inertLine(message)}`);
  const manifest = await readManifest(absolutePath(file), warn);
  await withBoard(flags, async (store) => {
    const named = flags.project === undefined ? manifest.project : findProject(store, flags.project).name;
    const synced = await syncManifest(store, manifest, named ?? (await projectOf(store, flags)).name);
    const { project, added, updated, unchanged, kept } = synced;
    if (flags.json) printJson(synced, 2);
    else if (added.length > 0) out.line(added.join('\n'));
    for (const id of kept) {
      const { title, status } = getTask(store, { id });
      warn(`“${title}” changed in the file, but its status is ${status}, so it stays as it was.`);
    }
    const others = Object.entries({ updated, unchanged })
      .filter(([, ids]) => ids.length > 0)
      .map(([outcome, ids]) => `; ${ids.length} ${outcome}`);
    err.line(
      inertLine(`Added ${plural(added.length, 'task')} to project “${project.name}”${others.join('')}.`),
    );
  });
}

export async function add(title: string | undefined, flags: TaskFlags & { from?: string }): Promise<void> {
  if ((title === undefined) === (flags.from === undefined))
    throw new RiffError(
      'INVALID',
      'Give either a title, as in `riff add "Fix the login page"`, or --from FILE.',
    );
  if (flags.from !== undefined) return addFrom(flags.from, flags);
  await withBoard(flags, async (store) => {
    const draft = parseFields(newTaskSchema, { ...fieldsOf(store, { ...flags, title }), source: 'cli' });
    const project = await projectOf(store, flags);
    const task = await addTask(store, person, project.id, draft);
    if (flags.json) return printJson(task, 2);
    err.line(inertLine(`Added “${task.title}” to project “${project.name}”.`));
    out.line(task.id);
  });
}

export const edit = (typed: string, flags: TaskFlags) =>
  withBoard(flags, async (store) => {
    const id = findTaskID(store, typed);
    const fields = fieldsOf(store, flags);
    if (Object.values(fields).every((value) => value === undefined))
      throw new RiffError(
        'INVALID',
        'Say what to change, such as --title or --priority. --help lists the rest.',
      );
    const task = await editTask(store, person, { id }, parseFields(taskEditSchema, fields));
    if (flags.json) printJson(task, 2);
    else err.line(inertLine(`Changed “${task.title}”.`));
  });

export const remove = (typed: string, flags: BoardFlags) =>
  withBoard(flags, async (store) => {
    const task = getTask(store, { id: findTaskID(store, typed) });
    await removeTask(store, person, task);
    err.line(inertLine(`Removed “${task.title}”.`));
  });
