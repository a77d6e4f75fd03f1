import { Circle, CircleCheck, CircleDot, CircleX, Columns3, Pencil, Plus, X } from 'lucide-react';
import { memo, useState } from 'react';
import type { BuildSummary } from '../../../core/contract/build.ts';
import { plural } from '../../../core/contract/format.ts';
import type { Plan, Task } from '../../../core/contract/plan.ts';
import { Button } from '../../ui/button.tsx';
import { WithCode } from '../../ui/notes.tsx';
import { sendPlanToBoard } from '../board/store.ts';
import { TurnLinks } from '../chat/turn-links.tsx';
import { useDebates } from '../sidebar/store.ts';
import { StartOptions } from './start-options.tsx';
import { canRun, isLive, isOver, taskProgress } from './store.ts';
import { RemoveTaskSheet, TaskSheet } from './task-sheet.tsx';

const marks = {
  pending: { Icon: Circle, label: 'Pending' },
  in_progress: { Icon: CircleDot, label: 'In progress' },
  completed: { Icon: CircleCheck, label: 'Completed' },
  failed: { Icon: CircleX, label: 'Failed' },
};

function TaskDetails({ task, debateID, open }: { task: Task; debateID?: string; open: boolean }) {
  const { Icon, label } = marks[task.status];
  const hasDebate = useDebates(({ debates }) => debates?.some(({ id }) => id === debateID));
  const facts = [
    task.status !== 'pending' && label,
    task.attempts > 1 && plural(task.attempts, 'attempt'),
    task.status === 'pending' && task.dependencies?.length && `after ${task.dependencies.join(', ')}`,
  ].filter(Boolean);
  return (
    <details className="grow" open={open}>
      <summary className="row">
        <Icon className="task-mark" data-status={task.status} />
        <code className="soft">{task.id}</code>
        <b className="grow">{task.title}</b>
        <span className="soft cut">{facts.join(' · ')}</span>
      </summary>
      <div className="task-body stack">
        {task.description && (
          <p>
            <WithCode text={task.description} />
          </p>
        )}
        <ul aria-label="Acceptance criteria">
          {[...new Set(task.acceptanceCriteria)].map((criterion) => (
            <li key={criterion}>
              <WithCode text={criterion} />
            </li>
          ))}
        </ul>
        {debateID && hasDebate && task.turns?.length ? (
          <p className="soft">
            From the debate: <TurnLinks id={debateID} turns={task.turns} />
          </p>
        ) : null}
      </div>
    </details>
  );
}

export const PlanTasks = memo(({ build, plan }: { build: BuildSummary; plan: Plan }) => {
  const { tasks } = plan;
  const [asking, setAsking] = useState<{ Ask: typeof TaskSheet; tasks: Task[]; index: number }>();
  const ask = (Ask: typeof TaskSheet, index: number) => setAsking({ Ask, tasks, index });
  const editable = !isLive(build) && !isOver(build);
  const ready = build.status === 'ready';
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls
    <section className="plan" aria-label="Tasks" tabIndex={0} data-ready={ready}>
      <div className="column stack">
        <div className="row">
          <h2>Plan</h2>
          <span className="soft grow">{ready ? plural(tasks.length, 'task') : taskProgress(build)}</span>
          {editable && (
            <Button look="quiet" icon={Plus} onClick={() => ask(TaskSheet, tasks.length)}>
              Add a task
            </Button>
          )}
          {canRun(build) && (
            <Button look="quiet" icon={Columns3} onClick={() => sendPlanToBoard(build.id)}>
              Send to board
            </Button>
          )}
        </div>
        {ready && plan.description && (
          <p className="plan-description">
            <WithCode text={plan.description} />
          </p>
        )}
        <ol className="tasks">
          {tasks.map((task, index) => (
            <li key={task.id} aria-label={`Task ${task.id}`}>
              <TaskDetails task={task} debateID={plan.debateID} open={ready} />
              {editable && task.status !== 'completed' && (
                <>
                  <Button
                    look="quiet"
                    icon={Pencil}
                    label={`Edit ${task.id}`}
                    onClick={() => ask(TaskSheet, index)}
                  />
                  {tasks.length > 1 && (
                    <Button
                      look="quiet"
                      icon={X}
                      label={`Remove ${task.id}`}
                      onClick={() => ask(RemoveTaskSheet, index)}
                    />
                  )}
                </>
              )}
            </li>
          ))}
        </ol>
        {canRun(build) && <StartOptions build={build} />}
      </div>
      {asking && (
        <asking.Ask
          buildID={build.id}
          tasks={asking.tasks}
          index={asking.index}
          onClose={() => setAsking(undefined)}
        />
      )}
    </section>
  );
});
