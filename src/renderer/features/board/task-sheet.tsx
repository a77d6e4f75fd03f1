import { useState } from 'react';
import type { BoardOverview, Card, HistoryEntry } from '../../../core/contract/board.ts';
import { Button } from '../../ui/button.tsx';
import { Loading } from '../../ui/notes.tsx';
import { Notice } from '../../ui/notice.tsx';
import { Sheet } from '../../ui/sheet.tsx';
import { Brief, Facts } from './brief.tsx';
import { Decision } from './decision.tsx';
import { History, When } from './history.tsx';
import { TaskNotices } from './notices.tsx';
import { Result } from './result.tsx';
import { closeTask } from './store.ts';
import { TaskTools } from './task-tools.tsx';
import { useTask } from './use-task.ts';
import './task.css';

export function TaskSheet({ card, overview }: { card: Card; overview: BoardOverview }) {
  const { shown, newer, removed, error, showNewer } = useTask(card.id);
  const [earlier, setEarlier] = useState<HistoryEntry>();
  const task = shown?.task;
  const current = task?.result ? shown?.history.findLast(({ result }) => result) : undefined;
  const entry = earlier ?? current;
  const fault = removed ? 'This task has been removed.' : error;
  const isStale = Boolean(newer || fault);
  const isLarge = shown ? entry : card.status === 'review' || card.status === 'done';

  return (
    <Sheet
      open
      onClose={closeTask}
      title={task?.title ?? card.title}
      size={isLarge ? 'full' : undefined}
      tools={
        shown && !fault && <TaskTools detail={shown} latest={newer?.detail ?? shown} overview={overview} />
      }
    >
      <div className="task-top stack">
        <Facts card={task ?? card} overview={overview} />
        {fault && <Notice alert>{fault}</Notice>}
        {newer && (
          <Notice
            alert
            action={
              <Button
                onClick={() => {
                  setEarlier(undefined);
                  showNewer();
                }}
              >
                Show the latest
              </Button>
            }
          >
            {newer.why}
          </Notice>
        )}
        {shown && !isStale && <TaskNotices detail={shown} />}
      </div>
      {!shown && !fault && <Loading />}
      {shown && (
        <div className="task-detail">
          {entry?.result ? (
            <Result key={entry.id} result={entry.result}>
              <h3>{earlier ? 'Earlier result' : 'Result'}</h3>
              <span className="soft grow cut">
                {entry.by && `${entry.by} · `}
                <When time={entry.timestamp} />
              </span>
              {earlier && (
                <Button look="quiet" onClick={() => setEarlier(undefined)}>
                  Back to the {current ? 'current result' : 'task'}
                </Button>
              )}
            </Result>
          ) : (
            // biome-ignore lint/a11y/noNoninteractiveTabindex: it may scroll
            <div className="task-text stack" tabIndex={0}>
              <Brief detail={shown} />
            </div>
          )}
          {/* biome-ignore lint/a11y/noNoninteractiveTabindex: it may scroll */}
          <div className="task-text task-side stack" tabIndex={0}>
            {entry && <Brief detail={shown} />}
            <History
              history={shown.history}
              shownID={entry?.id}
              onShow={(chosen) => setEarlier(chosen.id === current?.id ? undefined : chosen)}
            />
          </div>
        </div>
      )}
      {task && <Decision task={task} disabled={isStale || earlier !== undefined} />}
    </Sheet>
  );
}
