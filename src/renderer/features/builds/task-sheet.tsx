import { useState } from 'react';
import type { FieldErrors } from '../../../core/contract/errors.ts';
import { type Task, taskID } from '../../../core/contract/plan.ts';
import { FieldError } from '../../ui/notes.tsx';
import { Sheet } from '../../ui/sheet.tsx';
import { SheetForm } from '../../ui/sheet-form.tsx';
import { linesOf, TextField } from '../../ui/text-field.tsx';
import { saveTasks } from './open-build.ts';

interface Props {
  buildID: string;
  /** As they were when the sheet opened, so that a change made elsewhere since is not written over. */
  tasks: Task[];
  /** One past the last adds a task. */
  index: number;
  onClose(): void;
}

function blankTask(tasks: Task[]): Task {
  let number = tasks.length + 1;
  while (tasks.some(({ id }) => id === taskID(number))) number++;
  const id = taskID(number);
  return { id, title: '', description: '', acceptanceCriteria: [], status: 'pending', attempts: 0 };
}

export function TaskSheet({ buildID, tasks, index, onClose }: Props) {
  const [task, setTask] = useState(() => tasks[index] ?? blankTask(tasks));
  const [criteria, setCriteria] = useState<string>();
  const edit = (change: Partial<Task>) => setTask({ ...task, ...change });
  const { dependencies = [] } = task;
  const others = tasks.filter(({ id }) => id !== task.id);
  const errorOf = (errors: FieldErrors, field: keyof Task & string) =>
    Object.entries(errors).find(([path]) => path.startsWith(`tasks.${index}.${field}`))?.[1];

  function save() {
    const edited = criteria === undefined ? task : { ...task, acceptanceCriteria: linesOf(criteria) };
    return saveTasks(buildID, tasks.toSpliced(index, 1, edited), tasks);
  }

  const depend = (id: string, on: boolean) =>
    edit({ dependencies: on ? [...dependencies, id] : dependencies.filter((other) => other !== id) });

  return (
    <Sheet open onClose={onClose} title={tasks[index] ? `Edit task ${task.id}` : 'Add a task'}>
      <SheetForm
        action="Save"
        run={save}
        onClose={onClose}
        fields={new RegExp(`^tasks($|\\.${index}\\.(title|acceptanceCriteria))`)}
      >
        {(errors) => (
          <>
            <TextField
              first
              label="Title"
              value={task.title}
              error={errorOf(errors, 'title')}
              onChange={(title) => edit({ title })}
            />
            <TextField
              label="Description"
              lines={3}
              value={task.description}
              onChange={(description) => edit({ description })}
            />
            <TextField
              label="Acceptance criteria"
              hint="One a line. The reviewer holds the work to them."
              lines={3}
              value={criteria ?? task.acceptanceCriteria.join('\n')}
              error={errorOf(errors, 'acceptanceCriteria')}
              onChange={setCriteria}
            />
            {others.length > 0 && (
              <fieldset className="text-field dependencies">
                <legend>Starts after</legend>
                {others.map(({ id, title }) => (
                  <label key={id} className="row">
                    <input
                      type="checkbox"
                      checked={dependencies.includes(id)}
                      onChange={(event) => depend(id, event.target.checked)}
                    />
                    <code className="soft">{id}</code> <span className="cut">{title}</span>
                  </label>
                ))}
              </fieldset>
            )}
            <FieldError error={errors.tasks} />
          </>
        )}
      </SheetForm>
    </Sheet>
  );
}

export function RemoveTaskSheet({ buildID, tasks, index, onClose }: Props) {
  const removed = tasks[index];
  const rest = tasks
    .toSpliced(index, 1)
    .map((task) => ({ ...task, dependencies: task.dependencies?.filter((id) => id !== removed?.id) }));
  return (
    <Sheet open onClose={onClose} size="small" title="Remove this task?">
      <SheetForm action="Remove" run={() => saveTasks(buildID, rest, tasks)} onClose={onClose}>
        <p>
          <b>{removed?.title}</b> leaves the plan, and no task waits for it any more.
        </p>
      </SheetForm>
    </Sheet>
  );
}
