import { Undo2 } from 'lucide-react';
import { useId, useState } from 'react';
import {
  type BoardOverview,
  DEFAULT_PRIORITY,
  priorityLabels,
  type TaskDetail,
} from '../../../core/contract/board.ts';
import { commands } from '../../../core/contract/commands.ts';
import { api } from '../../connection/index.ts';
import { Button } from '../../ui/button.tsx';
import { ChoiceField, Segments } from '../../ui/inputs.tsx';
import { describedByError, FieldError, Note } from '../../ui/notes.tsx';
import { Sheet } from '../../ui/sheet.tsx';
import { SheetForm } from '../../ui/sheet-form.tsx';
import { TextField } from '../../ui/text-field.tsx';
import { setDraft, useDrafts } from '../composer/drafts.ts';
import { type Dependency, DependencyField } from './dependency-field.tsx';
import { activeProjects, useFilter } from './store.ts';

interface Fields {
  title: string;
  description: string;
  priority: number;
  initiative: string;
  dependencies: Dependency[];
}

interface Draft {
  changes?: Partial<Fields>;
  /** What each changed field held when it was first touched. */
  before?: Partial<Fields>;
}

const FIELDS = /^(title|description|initiative|dependencies)$/;
const priorityNames = Object.fromEntries(priorityLabels.map((label) => [label, label]));

const fieldsOf = (detail: TaskDetail | undefined, initiative: string): Fields => ({
  title: detail?.task.title ?? '',
  description: detail?.task.description ?? '',
  priority: detail?.task.priority ?? DEFAULT_PRIORITY,
  initiative: detail ? (detail.task.initiative ?? '') : initiative,
  dependencies: detail?.dependencies.map(({ id, title, project_id }) => ({ id, title, project_id })) ?? [],
});

interface Props {
  overview: BoardOverview;
  /** The task to edit, live. Without it, one is added. */
  detail?: TaskDetail;
  onClose(): void;
}

/** Only the fields that were touched are kept and saved, so the others go on following the task. */
export function TaskForm({ overview, detail, onClose }: Props) {
  const id = useId();
  const task = detail?.task;
  const filter = useFilter();
  const draftKey = `task ${task?.id ?? 'new'}`;
  const draft = useDrafts((drafts) => drafts[draftKey]);
  const { changes = {}, before = {} }: Draft = JSON.parse(draft || '{}');
  const stored = fieldsOf(detail, filter.initiative);

  function edit(change: Partial<Fields>) {
    const replaced = Object.fromEntries(Object.entries(stored).filter(([name]) => name in change));
    const next: Draft = { changes: { ...changes, ...change }, before: { ...replaced, ...before } };
    setDraft(draftKey, JSON.stringify(next));
  }

  const [project, setProject] = useState(task?.project_id ?? (filter.project || overview.activeProject));
  const projects = activeProjects(overview);
  const fields = { ...stored, ...changes };
  const dependencies = fields.dependencies.filter(({ project_id }) => project_id === project);
  const clashes = (Object.keys(changes) as (keyof Fields)[]).filter(
    (name) =>
      ![before, changes].some((other) => JSON.stringify(other[name]) === JSON.stringify(stored[name])),
  );

  async function save() {
    const ids = dependencies.map((other) => other.id);
    if (task) {
      const edited = { ...changes, dependencies: changes.dependencies && ids, seen: task.version };
      await api.board.edit({ id: task.id, edit: edited });
    } else {
      const added = await api.board.add({ project, task: { ...fields, dependencies: ids } });
      // Or else the new card would be out of sight.
      if (added.initiative !== filter.initiative) useFilter.setState({ initiative: '' });
      if (filter.project) useFilter.setState({ project });
    }
    setDraft(draftKey, '');
  }

  return (
    <Sheet
      open
      onClose={onClose}
      title={task ? 'Edit task' : commands['new-task'].label}
      tools={
        draft && (
          <Button look="quiet" icon={Undo2} onClick={() => setDraft(draftKey, '')}>
            {task ? 'Discard unsaved changes' : 'Clear'}
          </Button>
        )
      }
    >
      <SheetForm action={task ? 'Save' : 'Add task'} run={save} onClose={onClose} fields={FIELDS}>
        {(errors) => (
          <>
            <TextField
              first
              label="Title"
              value={fields.title}
              error={errors.title}
              onChange={(title) => edit({ title })}
            />
            <TextField
              label="Description"
              hint="Markdown. Say what done looks like."
              lines={5}
              value={fields.description}
              error={errors.description}
              onChange={(description) => edit({ description })}
            />
            <div className="task-options">
              <div className="text-field">
                <b>Priority</b>
                <Segments<string>
                  aria-label="Priority"
                  options={priorityLabels}
                  labels={priorityNames}
                  value={priorityLabels[fields.priority] ?? ''}
                  onChange={(label) => edit({ priority: Object.keys(priorityNames).indexOf(label) })}
                />
              </div>
              <div className="text-field">
                <b>Initiative</b>
                <ChoiceField
                  label="Initiative"
                  placeholder="None"
                  choices={overview.initiatives.map((name) => ({ value: name, label: name }))}
                  value={fields.initiative}
                  onChange={(initiative) => edit({ initiative })}
                  {...describedByError(`${id}-initiative`, errors.initiative)}
                />
                <FieldError id={`${id}-initiative`} error={errors.initiative} />
              </div>
              {!task && projects.length > 1 && (
                <div className="text-field">
                  <label htmlFor={id}>Project</label>
                  <select
                    id={id}
                    className="field"
                    value={project}
                    onChange={(event) => setProject(event.target.value)}
                  >
                    {projects.map((option) => (
                      <option key={option.id} value={option.id}>
                        {option.name}
                      </option>
                    ))}
                  </select>
                </div>
              )}
            </div>
            {(!task || task.status === 'available' || task.status === 'failed' || changes.dependencies) && (
              <DependencyField
                project={project}
                ownID={task?.id}
                value={dependencies}
                error={errors.dependencies}
                onChange={(dependencies) => edit({ dependencies })}
              />
            )}
            {task && clashes.length > 0 && (
              <div role="alert">
                <Note warning>
                  Its {clashes.join(' and ')} changed elsewhere while you were editing. Saving replaces that
                  with yours.
                </Note>
              </div>
            )}
          </>
        )}
      </SheetForm>
    </Sheet>
  );
}
