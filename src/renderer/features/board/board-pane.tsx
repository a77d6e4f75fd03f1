import { CircleAlert, Plus, X } from 'lucide-react';
import { commands } from '../../../core/contract/commands.ts';
import { plural } from '../../../core/contract/format.ts';
import { MainHeader } from '../../shell/main-header.tsx';
import { Button } from '../../ui/button.tsx';
import { Empty, Loading, WithCode } from '../../ui/notes.tsx';
import { BoardNotices } from './board-notices.tsx';
import { Columns } from './column.tsx';
import { openNewTask, useBoard, useFilter } from './store.ts';
import { TaskForm } from './task-form.tsx';
import { TaskSheet } from './task-sheet.tsx';
import { useLiveOverview } from './use-overview.ts';
import './board.css';

const FirstSteps = () => (
  <div className="welcome">
    <h2 className="first-steps-title">Tasks that any agent can pick up</h2>
    <p className="pitch">You write a task, an agent claims it, and nothing is done until you approve it.</p>
    <ol className="first-steps">
      <li>
        <b>Add a task</b>
        <p>Or choose “Send to board” on a plan in Builds.</p>
        <Button look="primary" icon={Plus} onClick={openNewTask}>
          {commands['new-task'].label}
        </Button>
      </li>
      <li>
        <b>Connect your agents</b>
        <p>
          Run <code>riff setup</code> once. Then ask Claude Code, Codex or Copilot to take a task from Riff.
        </p>
      </li>
      <li>
        <b>Or let Riff do the work</b>
        <p>
          Run <code>riff work</code> in a repository. It builds each ready task and brings the diff here.
        </p>
      </li>
    </ol>
  </div>
);

export function BoardPane() {
  const { reach, retry } = useLiveOverview();
  const { overview, answers, error, opened, adding } = useBoard();
  const { project, initiative } = useFilter();
  const total = Object.values(overview?.lanes ?? {}).reduce((sum, lane) => sum + lane.total, 0);
  const name = project ? overview?.projects.find(({ id }) => id === project)?.name : 'All projects';
  const inReview = overview?.lanes.review.total;
  const facts = [plural(total, 'task'), inReview && `${inReview.toLocaleString('en')} to review`];

  return (
    <>
      <MainHeader
        title={[name ?? 'Board', initiative].filter(Boolean).join(' · ')}
        facts={overview && !error && <p className="soft cut">{facts.filter(Boolean).join(' · ')}</p>}
      >
        {initiative && (
          <Button look="quiet" icon={X} onClick={() => useFilter.setState({ initiative: '' })}>
            Show all initiatives
          </Button>
        )}
      </MainHeader>
      {overview && !error && <BoardNotices overview={overview} />}
      {error ? (
        <Empty icon={CircleAlert} title="The board cannot be read">
          <p role="alert">
            <WithCode text={error} />
          </p>
          <Button onClick={retry}>Try again</Button>
        </Empty>
      ) : !overview ? (
        <Loading />
      ) : total === 0 && !initiative ? (
        <FirstSteps />
      ) : (
        <Columns key={answers} overview={overview} onReach={reach} />
      )}
      {overview && adding && (
        <TaskForm overview={overview} onClose={() => useBoard.setState({ adding: false })} />
      )}
      {overview && opened && <TaskSheet key={opened.id} card={opened} overview={overview} />}
    </>
  );
}
