import { create } from 'zustand';
import { api } from '../../connection/index.ts';
import { Sheet } from '../../ui/sheet.tsx';
import { SheetForm } from '../../ui/sheet-form.tsx';
import { RepoField } from './fields.tsx';
import { selectBuild } from './store.ts';

const usePlanning = create<{ debateID?: string; repo: string }>(() => ({ repo: '' }));

export const askForPlan = (debateID: string, repo: string) => usePlanning.setState({ debateID, repo });
const close = () => usePlanning.setState({ debateID: undefined });

export function PlanSheet() {
  const { debateID, repo } = usePlanning();
  return (
    <Sheet open={debateID !== undefined} onClose={close} size="small" title="Turn into a plan">
      {debateID && (
        <SheetForm
          action="Write the plan"
          fields={/^repo$/}
          run={async () => selectBuild((await api.builds.planFromDebate({ debateID, repo: repo.trim() })).id)}
          onClose={close}
        >
          {(errors) => (
            <>
              <p>
                A planner reads the verdict, its dissent and your code, and writes tasks that you can edit
                before any is run.
              </p>
              <RepoField
                first
                value={repo}
                error={errors.repo}
                onChange={(typed) => usePlanning.setState({ repo: typed })}
              />
            </>
          )}
        </SheetForm>
      )}
    </Sheet>
  );
}
