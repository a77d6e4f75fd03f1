import { Check, GitMerge } from 'lucide-react';
import { useId, useState } from 'react';
import type { BoardTask } from '../../../core/contract/board.ts';
import { messageOf } from '../../../core/contract/errors.ts';
import { api } from '../../connection/index.ts';
import { Button } from '../../ui/button.tsx';
import { describedByError, FieldError } from '../../ui/notes.tsx';
import { reportError } from '../../ui/toasts.tsx';
import { canMerge } from '../builds/store.ts';
import { setDraft, useDrafts } from '../composer/drafts.ts';
import { closeTask } from './store.ts';
import { useBuildOf } from './task-build.tsx';

/** `task` is the version on screen. The core refuses a decision about any other. */
export function Decision({ task, disabled }: { task: BoardTask; disabled: boolean }) {
  const { id, version: seen, status } = task;
  const errorID = useId();
  const draftKey = `feedback ${id}`;
  const feedback = useDrafts((drafts) => drafts[draftKey] ?? '');
  const [error, setError] = useState<string>();
  const build = useBuildOf(task);
  const isTyped = /\S/.test(feedback);
  const isClosed = disabled || status !== 'review';
  const decide = (call: Promise<unknown>) =>
    call.then(
      () => {
        closeTask();
        setDraft(draftKey, '');
      },
      (refusal) => setError(messageOf(refusal)),
    );

  async function approveAndMerge(buildID: string) {
    await api.board.approve({ id, seen });
    await api.builds
      .merge({ id: buildID })
      .catch((refusal) => reportError(new Error(`It is approved, but not merged. ${messageOf(refusal)}`)));
  }

  // Typed feedback stays in sight when the task moves on under it.
  if (status !== 'review' && !isTyped) return null;
  return (
    <div className="sheet-foot task-decision stack">
      <div className="row">
        <textarea
          className="field grow"
          aria-label="Feedback"
          placeholder="What should change? Feedback sends the task round again."
          value={feedback}
          onChange={(event) => setDraft(draftKey, event.target.value)}
          {...describedByError(errorID, error)}
        />
        <Button
          look={isTyped ? 'primary' : undefined}
          disabled={isClosed || !isTyped}
          onClick={() => decide(api.board.feedback({ id, seen, feedback }))}
        >
          Give feedback
        </Button>
        {build && canMerge(build) && (
          <Button
            icon={GitMerge}
            disabled={isClosed || isTyped}
            onClick={() => decide(approveAndMerge(build.id))}
          >
            Approve and merge
          </Button>
        )}
        <Button
          look={isTyped ? undefined : 'primary'}
          icon={Check}
          disabled={isClosed || isTyped}
          title={isTyped ? 'Give your feedback, or clear it to approve' : undefined}
          onClick={() => decide(api.board.approve({ id, seen }))}
        >
          Approve
        </Button>
      </div>
      <FieldError id={errorID} error={error} />
    </div>
  );
}
