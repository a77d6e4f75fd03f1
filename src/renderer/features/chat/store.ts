import { create } from 'zustand';
import { shallow } from 'zustand/shallow';
import type { DebateView } from '../../../core/contract/debate-view.ts';
import { messageOf } from '../../../core/contract/errors.ts';
import { describeState } from '../../../core/contract/format.ts';
import type { LiveTurn } from '../../../core/contract/live-turn.ts';
import { useDebates } from '../sidebar/store.ts';
import { useJump } from './jump.ts';
import { hasPlace } from './use-chat-scroll.ts';
import { watchDebate } from './watch.ts';

/** The chat that was open stays this long while the next one loads, so that a switch does not blink. */
const LINGER_MS = 150;

/** All of a debate but the turns in flight. It keeps its identity while text streams. */
export interface Debate extends Omit<DebateView, 'live'> {
  id: string;
  /** Only its last rounds have come yet, so nothing may be counted over `entries`. */
  partial: boolean;
}

interface Chat {
  debate?: Debate;
  live: LiveTurn[];
  error?: string;
}

export const useChat = create<Chat>(() => ({ live: [] }));

export const seatOf = ({ conversation }: Debate, speakerID: string) =>
  conversation.agents.findIndex(({ id }) => id === speakerID);

let stopWatching: (() => void) | undefined;
let linger: ReturnType<typeof setTimeout> | undefined;

function show(chat: Chat): void {
  clearTimeout(linger);
  useChat.setState(chat, true);
}

/** Only for a reader who is bound for the end. The sidebar's state is from all the turns, in whatever order they are. */
function isWorthShowing({ id, state }: Debate): boolean {
  const { selected } = useDebates.getState();
  const agrees = selected?.readable === true && describeState(selected.state) === describeState(state);
  return agrees && !hasPlace(id) && useJump.getState().jump?.id !== id;
}

export function openChat(id: string | undefined): void {
  stopWatching?.();
  if (!id) {
    show({ live: [] });
    return;
  }
  clearTimeout(linger);
  linger = setTimeout(() => show({ live: [] }), LINGER_MS);
  stopWatching = watchDebate(
    id,
    ({ live, ...rest }, partial) => {
      const [before, debate] = [useChat.getState().debate, { ...rest, id, partial }];
      if (partial && !isWorthShowing(debate)) return;
      show({ debate: shallow(before, debate) ? before : debate, live });
    },
    (error) => show({ live: [], error: messageOf(error) }),
  );
}
