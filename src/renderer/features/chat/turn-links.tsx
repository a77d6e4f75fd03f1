import { selectDebate } from '../sidebar/store.ts';
import { jumpTo } from './jump.ts';

function openTurn(id: string, turn: number): void {
  selectDebate(id);
  jumpTo(id, { turn });
}

export const TurnLinks = ({ id, turns }: { id: string; turns: number[] }) =>
  [...new Set(turns)].map((turn) => (
    <button key={turn} type="button" className="chip turn-link" onClick={() => openTurn(id, turn)}>
      turn {turn}
    </button>
  ));
