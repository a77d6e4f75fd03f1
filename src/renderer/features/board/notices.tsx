import { Hand, MessageSquare, RotateCcw } from 'lucide-react';
import type { TaskDetail } from '../../../core/contract/board.ts';
import { api } from '../../connection/index.ts';
import { Button } from '../../ui/button.tsx';
import { Verbatim } from '../../ui/notes.tsx';
import { Notice } from '../../ui/notice.tsx';

/** What a reader must know before anything else. */
export function TaskNotices({ detail: { task, history } }: { detail: TaskDetail }) {
  const { id, version: seen } = task;
  const failure = history.findLast(({ type }) => type === 'task.failed');
  const feedback = history.findLast(({ type }) => type === 'task.feedback_given');
  return (
    <>
      {task.status === 'failed' && (
        <Notice
          tone="bad"
          action={
            <Button icon={RotateCcw} onClick={() => api.board.move({ id, seen, status: 'available' })}>
              Retry
            </Button>
          }
        >
          <b>This task failed.</b> No agent can claim it until you retry it.
          {failure?.text && <Verbatim text={failure.text} />}
        </Notice>
      )}
      {task.held && (
        <Notice icon={Hand} action={<Button onClick={() => api.board.allow({ id, seen })}>Allow</Button>}>
          <b>Held for you.</b> This task, or a change to it, came from outside with an API key, so{' '}
          <code>riff work</code> waits for a person to read it and allow it.
        </Notice>
      )}
      {task.has_feedback && feedback?.text && (
        <Notice icon={MessageSquare} tone="plain">
          <b>Feedback{feedback.by && ` from ${feedback.by}`}, not answered yet</b>
          <Verbatim text={feedback.text} />
        </Notice>
      )}
    </>
  );
}
