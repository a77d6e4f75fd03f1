import { create } from 'zustand';
import { shallow } from 'zustand/shallow';
import type { DebateView } from '../../../core/contract/debate-view.ts';
import { messageOf } from '../../../core/contract/errors.ts';
import type { LiveTurn } from '../../../core/contract/live-turn.ts';
import { watchDebate } from './watch.ts';

/** The chat that was open stays this long while the next one loads, so that a switch does not blink. */
const LINGER_MS = 150;

/** All of a debate but the turns in flight. It keeps its identity while text streams. */
export interface Debate extends Omit<DebateView, 'live'> {
  id: string;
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
    ({ live, ...rest }) => {
      const [before, debate] = [useChat.getState().debate, { ...rest, id }];
      show({ debate: shallow(before, debate) ? before : debate, live });
    },
    (error) => show({ live: [], error: messageOf(error) }),
  );
}
