import { Hourglass } from 'lucide-react';
import { formatDuration } from '../../../core/contract/format.ts';
import type { Wait } from '../../../core/contract/live-turn.ts';
import { Note } from '../../ui/notes.tsx';
import { useNow } from '../../ui/use-now.ts';

export const Elapsed = ({ since }: { since: string }) => formatDuration(useNow(1000) - Date.parse(since));

export function Waiting({ wait: { reason, until } }: { wait: Wait }) {
  const now = useNow(250);
  const left = until ? Date.parse(until) - now : 0;
  return (
    <Note warning icon={Hourglass}>
      {reason}
      {left > 500 && <span role="timer"> · trying again in {formatDuration(left)}</span>}
    </Note>
  );
}
