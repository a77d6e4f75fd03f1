import { create } from 'zustand';
import { commands } from '../../../core/contract/commands.ts';
import { mainRuntimes, runtimeLabels } from '../../../core/contract/runtime.ts';
import { api } from '../../connection/index.ts';
import { ChoiceField } from '../../ui/inputs.tsx';
import { keepDraft } from '../../ui/keep-draft.ts';
import { describedByError, FieldError } from '../../ui/notes.tsx';
import { Sheet } from '../../ui/sheet.tsx';
import { SheetForm } from '../../ui/sheet-form.tsx';
import { linesOf, TextField } from '../../ui/text-field.tsx';
import { ChecksField, RepoField } from './fields.tsx';
import { selectBuild } from './store.ts';

/** What is typed outlives the sheet and the page. The repository and its checks stay for the next build. */
const useDraft = create(() => ({ open: false, repo: '', task: '', checks: '', worker: '', reviewer: '' }));
const edit = useDraft.setState;
edit({
  ...keepDraft('new-build', useDraft, ({ open, ...typed }) => (typed.repo || typed.task ? typed : undefined)),
});

export const openNewBuild = () => edit({ open: true });
const close = () => edit({ open: false });

const agentChoices = mainRuntimes.map((value) => ({ value, label: runtimeLabels[value] }));
const agents = [
  { name: 'worker', label: 'Worker', placeholder: 'The first installed' },
  { name: 'reviewer', label: 'Reviewer', placeholder: 'The other vendor, if installed' },
] as const;

async function start(): Promise<void> {
  const { repo, task, worker, reviewer, ...draft } = useDraft.getState();
  const checks = linesOf(draft.checks);
  const options = {
    ...(checks.length > 0 && { checks }),
    ...(worker.trim() && { worker: worker.trim() }),
    ...(reviewer.trim() && { reviewer: reviewer.trim() }),
  };
  selectBuild((await api.builds.create({ repo: repo.trim(), task, options })).id);
  edit({ task: '' });
}

export function NewBuildSheet() {
  const draft = useDraft();
  return (
    <Sheet open={draft.open} onClose={close} title={commands['new-build'].label}>
      <SheetForm
        action="Start build"
        run={start}
        onClose={close}
        fields={/^(repo|task|options\.(worker|reviewer))$/}
      >
        {(errors) => (
          <>
            <RepoField
              first={!draft.repo}
              value={draft.repo}
              error={errors.repo}
              onChange={(repo) => edit({ repo })}
            />
            <TextField
              first
              label="Task"
              placeholder="What should change, and how will you know that it is done?"
              lines={5}
              value={draft.task}
              error={errors.task}
              onChange={(task) => edit({ task })}
            />
            <ChecksField value={draft.checks} onChange={(checks) => edit({ checks })} />
            <div className="build-agents">
              {agents.map(({ name, label, placeholder }) => (
                <div key={name} className="text-field">
                  <b aria-hidden>{label}</b>
                  <ChoiceField
                    label={label}
                    placeholder={placeholder}
                    choices={agentChoices}
                    value={draft[name]}
                    onChange={(value) => edit({ [name]: value })}
                    {...describedByError(`${name}-error`, errors[`options.${name}`])}
                  />
                  <FieldError id={`${name}-error`} error={errors[`options.${name}`]} />
                </div>
              ))}
            </div>
            <p className="soft">
              It works on a branch of its own. Your checkout changes only when you merge.
            </p>
          </>
        )}
      </SheetForm>
    </Sheet>
  );
}
