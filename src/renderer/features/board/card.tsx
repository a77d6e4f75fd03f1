import { Bot, Hand, Hourglass, type LucideIcon, MessageSquare } from 'lucide-react';
import { type Card, DEFAULT_PRIORITY, laneOf, priorityLabels } from '../../../core/contract/board.ts';
import { plural } from '../../../core/contract/format.ts';
import { useFilter } from './store.ts';

export const Priority = ({ priority }: { priority: number }) => (
  <span className="priority" data-priority={priority}>
    {priorityLabels[priority]}
  </span>
);

const Mark = ({ icon: Icon, text, warns }: { icon: LucideIcon; text: string; warns?: boolean }) => (
  <p className={warns ? 'card-mark soft warn' : 'card-mark soft'} title={text}>
    <Icon />
    <span>{text}</span>
  </p>
);

function waitsFor([first = '', ...others]: string[], titles: Map<string, string>): string {
  const title = titles.get(first);
  if (!title) return `Waits for ${plural(others.length + 1, 'task')}`;
  return `Waits for “${title}”${others.length > 0 ? ` and ${others.length} more` : ''}`;
}

interface Props {
  card: Card;
  project: string | undefined;
  /** Of the cards that are loaded, by id. */
  titles: Map<string, string>;
}

export function TaskCard({ card, project, titles }: Props) {
  const lane = laneOf(card);
  const filtered = useFilter(({ initiative }) => initiative !== '');
  const group = [project, !filtered && card.initiative].filter(Boolean).join(' · ');
  const showsPriority = card.priority !== DEFAULT_PRIORITY && lane !== 'done';
  return (
    <div className="task-card" data-lane={lane}>
      <p className="card-title">{card.title}</p>
      {(showsPriority || group) && (
        <p className="card-tags soft">
          {showsPriority && <Priority priority={card.priority} />}
          {group && <span className="cut">{group}</span>}
        </p>
      )}
      {card.claimed_by && (
        <Mark icon={Bot} text={lane === 'claimed' ? `Claimed by ${card.claimed_by}` : card.claimed_by} />
      )}
      {lane === 'blocked' && <Mark icon={Hourglass} text={waitsFor(card.blocked_by, titles)} />}
      {card.has_feedback && <Mark icon={MessageSquare} text="Has feedback" />}
      {card.held && <Mark icon={Hand} text="Held for you" warns />}
    </div>
  );
}
