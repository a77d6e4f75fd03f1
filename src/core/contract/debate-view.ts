import type { Conversation } from './conversation.ts';
import type { Entry, Usage } from './entry.ts';
import type { Failure } from './failure.ts';
import { applyTurnEvent, type LiveTurn, type TurnEvent } from './live-turn.ts';
import type { QueuedMessage } from './message.ts';
import type { Problem } from './stored.ts';
import type { Judging, Verdict } from './verdict.ts';

/** Derived from the conversation, its transcript and its lock; never stored. */
export type DebateState = {
  /** The round in progress or up next; the last one once finished. */
  round: number;
  rounds: number;
  /** Ids of the roles who are speaking, or would speak next. */
  speakerIDs: string[];
} & (
  | { phase: 'ready' | 'running' | 'stopped' }
  /** `settled`: it ended early, because a round moved nobody and added nothing. */
  | { phase: 'finished'; settled: boolean }
  | { phase: 'paused'; speakerID: string; failure: Failure }
);

export interface Artifact {
  /** From the conversation's folder, beginning `files/`, as in an entry's attachments. */
  path: string;
  size: number;
  modifiedAt: string;
}

export type ArtifactContent =
  | { kind: 'text'; text: string }
  /** SVG too: an `<img>` neither runs its scripts nor fetches for it. */
  | { kind: 'image'; dataURL: string }
  | { kind: 'binary' };

/** Everything about a debate but its turns. Small, so it is sent whole when it changes. */
export interface DebateHead {
  conversation: Conversation;
  folder: string;
  /** The support folders as plain paths. */
  supportPaths: string[];
  state: DebateState;
  problems: Problem[];
  queued: QueuedMessage[];
  /** It stops once the turn in flight is over. */
  pausing: boolean;
  judge: {
    working: boolean;
    /** Why its verdict cannot be saved yet. */
    wait?: string;
    /** The latest one. Turns may have followed it. */
    verdict?: Verdict;
    /** The latest call, if it failed. */
    failed?: Required<Pick<Judging, 'runtime' | 'failure'>>;
    /** Of all its calls. */
    usage?: Usage;
  };
}

export interface DebateView extends DebateHead {
  entries: Entry[];
  live: LiveTurn[];
  /** Newest first. */
  artifacts: Artifact[];
}

export type DebateChange =
  | { type: 'head'; head: Partial<DebateHead> }
  | { type: 'artifacts'; artifacts: Artifact[] }
  | { type: 'turn-started'; turn: LiveTurn }
  | { type: 'turn-event'; turnID: string; event: TurnEvent }
  /** Sent once the entry is on disk. It replaces the live turn with its id. */
  | { type: 'entry'; entry: Entry };

/** A snapshot is number 0 and may come again at any time; each change after it is numbered one higher. */
export type DebateMessage =
  /** The last rounds of a long debate, to look at while the rest is read. It has no problems, and takes no changes. */
  | { type: 'preview'; view: DebateView }
  /** Entries of the snapshot to come, from that index on. One message for them all would hold up both ends. */
  | { type: 'page'; from: number; entries: Entry[] }
  /** Its entries are the last page. */
  | { type: 'snapshot'; from: number; view: DebateView }
  | { type: 'change'; seq: number; change: DebateChange };

/** Pages left by a connection that broke are written over. */
export const withPage = (pages: Entry[], from: number, entries: Entry[]) =>
  pages.slice(0, from).concat(entries);

export function applyDebateChange(view: DebateView, change: DebateChange): DebateView {
  switch (change.type) {
    case 'head':
      return { ...view, ...change.head };
    case 'artifacts':
      return { ...view, artifacts: change.artifacts };
    case 'turn-started':
      return { ...view, live: [...view.live, change.turn] };
    case 'turn-event':
      return {
        ...view,
        live: view.live.map((turn) =>
          turn.id === change.turnID ? applyTurnEvent(turn, change.event) : turn,
        ),
      };
    case 'entry':
      return {
        ...view,
        entries: [...view.entries, change.entry],
        live: view.live.filter((turn) => turn.id !== change.entry.id),
      };
  }
}
