import { Ban, MessagesSquare, Pencil, Trash2, Undo2 } from 'lucide-react';
import { useState } from 'react';
import {
  type BoardOverview,
  type BoardTask,
  type TaskDetail,
  taskMarkdown,
} from '../../../core/contract/board.ts';
import { defaultRoles } from '../../../core/contract/new-debate.ts';
import { api } from '../../connection/index.ts';
import { Button } from '../../ui/button.tsx';
import { MoreMenu } from '../../ui/menu.tsx';
import { Sheet } from '../../ui/sheet.tsx';
import { SheetForm } from '../../ui/sheet-form.tsx';
import { TextField } from '../../ui/text-field.tsx';
import { openNewChatFrom } from '../new-chat/store.ts';
import { usableRuntimes, useRuntimes } from '../runtimes/store.ts';
import { closeTask } from './store.ts';
import { TaskForm } from './task-form.tsx';

function debate(task: BoardTask): void {
  closeTask();
  const roles = defaultRoles(usableRuntimes(useRuntimes.getState().statuses));
  openNewChatFrom({ prompt: taskMarkdown(task), roles });
}

interface Props {
  /** As it is on screen. */
  detail: TaskDetail;
  latest: TaskDetail;
  overview: BoardOverview;
}

export function TaskTools({ detail: { task }, latest, overview }: Props) {
  const { id, title, status } = task;
  const [asking, setAsking] = useState<'edit' | 'release' | 'turn-down' | 'remove'>();
  const [asked, setAsked] = useState(task);
  // Progress notes leave the question as it was. A result that arrives meanwhile makes the core refuse.
  const seen = asked.status === status ? task.version : asked.version;
  const [reason, setReason] = useState('');
  const close = () => setAsking(undefined);
  const isTaken = status === 'claimed' || status === 'working' || status === 'review';
  const ask = (question: typeof asking) => {
    setAsked(task);
    setAsking(question);
  };
  const takeAway = [
    { label: 'Release…', icon: Undo2, run: () => ask('release') },
    { label: 'Turn down…', icon: Ban, run: () => ask('turn-down') },
  ];

  return (
    <>
      <Button icon={MessagesSquare} onClick={() => debate(task)}>
        Debate this
      </Button>
      <Button icon={Pencil} onClick={() => setAsking('edit')}>
        Edit
      </Button>
      <MoreMenu
        label="More actions"
        actions={[
          ...(isTaken ? takeAway : []),
          { label: 'Remove…', icon: Trash2, run: () => setAsking('remove') },
        ]}
      />
      {asking === 'edit' && <TaskForm overview={overview} detail={latest} onClose={close} />}
      <Sheet open={asking === 'release'} onClose={close} size="small" title="Release this task?">
        <SheetForm
          action="Release"
          run={() => api.board.move({ id, seen, status: 'available' })}
          onClose={close}
        >
          <p>
            It is taken from <b>{task.claimed_by ?? 'its agent'}</b> and goes back to To do, for any agent to
            claim.{task.result && ' Its result stays in its history.'}
          </p>
        </SheetForm>
      </Sheet>
      <Sheet open={asking === 'turn-down'} onClose={close} size="small" title="Turn this work down?">
        <SheetForm
          action="Turn down"
          run={() => api.board.move({ id, seen, status: 'failed', message: reason.trim() || undefined })}
          onClose={close}
        >
          <p>The task is marked as failed, and no agent can claim it until you retry it.</p>
          <TextField first label="Reason" hint="Optional" lines={2} value={reason} onChange={setReason} />
        </SheetForm>
      </Sheet>
      <Sheet open={asking === 'remove'} onClose={close} size="small" title="Remove this task?">
        <SheetForm action="Remove" run={() => api.board.remove({ id }).then(closeTask)} onClose={close}>
          <p>
            <b>{title}</b> is removed for good, with its results and history.
          </p>
        </SheetForm>
      </Sheet>
    </>
  );
}
