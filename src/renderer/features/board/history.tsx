import { useState } from 'react';
import { describeHistory, type HistoryEntry } from '../../../core/contract/board.ts';
import { plural } from '../../../core/contract/format.ts';
import { Button } from '../../ui/button.tsx';
import { dateGroup, shortDate } from '../sidebar/dates.ts';
import './history.css';

const LATEST_ENTRIES = 100;

export function When({ time }: { time: string }) {
  const now = Date.now();
  return (
    <time className="soft" dateTime={time} title={new Date(time).toLocaleString()}>
      {dateGroup(time, now) === 'Yesterday' ? 'Yesterday' : shortDate(time, now)}
    </time>
  );
}

interface Props {
  history: HistoryEntry[];
  /** The entry whose result is on screen. */
  shownID: number | undefined;
  onShow(entry: HistoryEntry): void;
}

export function History({ history, shownID, onShow }: Props) {
  const [hidden, setHidden] = useState(Math.max(0, history.length - LATEST_ENTRIES));
  const hasOtherResult = history.some(({ id, result }) => result && id !== shownID);
  return (
    <section aria-label="History">
      <h3>History</h3>
      {hidden > 0 && (
        <Button look="quiet" onClick={() => setHidden(0)}>
          Show {plural(hidden, 'earlier step')}
        </Button>
      )}
      <ol className="task-history">
        {history.slice(hidden).map((entry) => (
          <li key={entry.id} data-type={entry.type}>
            <div className="row">
              <span className="grow">{describeHistory(entry)}</span>
              <When time={entry.timestamp} />
            </div>
            {entry.text && <p className="said">{entry.text}</p>}
            {entry.result && hasOtherResult && (
              <button
                type="button"
                className="chip"
                aria-current={entry.id === shownID}
                onClick={() => onShow(entry)}
              >
                {entry.id === shownID ? 'On screen' : 'Show this result'}
              </button>
            )}
          </li>
        ))}
      </ol>
    </section>
  );
}
