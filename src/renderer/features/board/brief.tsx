import {
  type BoardOverview,
  type BoardTask,
  type Card,
  laneLabels,
  laneOf,
  type TaskDetail,
} from '../../../core/contract/board.ts';
import { Markdown } from '../../markdown/markdown.tsx';
import { CopyButton } from '../../ui/copy-button.tsx';
import { Priority } from './card.tsx';
import { openTask } from './store.ts';
import { TaskBuild } from './task-build.tsx';

/** A longer title may not fit in the sheet's heading. */
const HEADING_CHARS = 100;

const LaneName = ({ card }: { card: Card }) => (
  <span className="lane-name row" data-lane={laneOf(card)}>
    <i className="dot" />
    {laneLabels[laneOf(card)]}
  </span>
);

export function Facts({ card, overview }: { card: Card; overview: BoardOverview }) {
  const project = overview.projects.find(({ id }) => id === card.project_id);
  const facts = [project?.name, card.initiative, card.claimed_by && `claimed by ${card.claimed_by}`];
  return (
    <div className="task-facts row soft">
      <span role="status">
        <LaneName card={card} />
      </span>
      <Priority priority={card.priority} />
      <span className="cut grow">{facts.filter(Boolean).join(' · ')}</span>
      <code>{card.id}</code>
      <CopyButton text={card.id} label="Copy the task’s id" />
    </div>
  );
}

function Description({ task: { description, held } }: { task: BoardTask }) {
  if (!description) return <p className="soft">None.</p>;
  // Markdown keeps some words out of sight, such as a link's title, and an agent would read those too.
  return held ? <pre className="command">{description}</pre> : <Markdown text={description} />;
}

/** What was asked for. */
export function Brief({ detail: { task, dependencies } }: { detail: TaskDetail }) {
  const origin = [task.source && `Source: ${task.source}`, task.scope && `Scope: ${task.scope}`].filter(
    Boolean,
  );
  return (
    <>
      {task.build_id && (
        <section aria-label="Build">
          <h3>Build</h3>
          <TaskBuild task={task} />
        </section>
      )}
      {task.title.length > HEADING_CHARS && (
        <section aria-label="Full title">
          <h3>Full title</h3>
          <p>{task.title}</p>
        </section>
      )}
      <section aria-label="Description">
        <h3>Description</h3>
        <Description task={task} />
        {origin.length > 0 && <p className="soft">{origin.join(' · ')}</p>}
      </section>
      {task.context && Object.keys(task.context).length > 0 && (
        <section aria-label="Context">
          <h3>Context</h3>
          <pre className="command">{JSON.stringify(task.context, null, 2)}</pre>
        </section>
      )}
      {dependencies.length > 0 && (
        <section aria-label="Waits for">
          <h3>Waits for</h3>
          <ul>
            {dependencies.map((card) => (
              <li key={card.id} className="row">
                <button type="button" className="task-link grow cut" onClick={() => openTask(card)}>
                  {card.title}
                </button>
                <LaneName card={card} />
              </li>
            ))}
          </ul>
        </section>
      )}
    </>
  );
}
