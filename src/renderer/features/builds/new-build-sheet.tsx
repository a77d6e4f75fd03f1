import { create } from 'zustand';
import { commands } from '../../../core/contract/commands.ts';
import { api } from '../../connection/index.ts';
import { keepDraft } from '../../ui/keep-draft.ts';
import { Sheet } from '../../ui/sheet.tsx';
import { SheetForm } from '../../ui/sheet-form.tsx';
import { linesOf, TextField } from '../../ui/text-field.tsx';
import { AgentFields, ChecksField, RepoField } from './fields.tsx';
import { selectBuild } from './store.ts';

/** What is typed outlives the sheet and the page. The repository and its checks stay for the next build. */
const useDraft = create(() => ({ open: false, repo: '', task: '', checks: '', worker: '', reviewer: '' }));
const edit = useDraft.setState;
edit({
  ...keepDraft('new-build', useDraft, ({ open, ...typed }) => (typed.repo || typed.task ? typed : undefined)),
});

export const openNewBuild = () => edit({ open: true });
const close = () => edit({ open: false });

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
            <AgentFields value={draft} errors={errors} onChange={edit} />
            <p className="soft">
              It works on a branch of its own. Your checkout changes only when you merge.
            </p>
          </>
        )}
      </SheetForm>
    </Sheet>
  );
}
