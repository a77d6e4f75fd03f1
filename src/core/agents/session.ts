// How every agent looks from above. Nothing here knows of debates, and nothing above knows of protocols.
import type { Usage } from '../contract/entry.ts';
import type { Failure } from '../contract/failure.ts';
import type { TurnEvent } from '../contract/live-turn.ts';
import type { Runtime } from '../contract/runtime.ts';

/** All that an agent may touch. Paths are absolute, exist, and have their symlinks resolved. */
export interface Access {
  /** The working folder, and the only one it may write in. */
  writeFolder: string;
  readFolders: string[];
  webSearch: boolean;
  /** A worker's shell, which Riff serves and confines. With a reason, the agent asks to run outside its bounds. */
  runCommand?(
    line: string,
    signal: AbortSignal,
    outsideBecause?: string,
  ): Promise<{ ok: boolean; output: string }>;
}

export interface SessionSpec {
  runtime: Runtime;
  model?: string;
  reasoning?: string;
  /** A few fixed sentences. Anything long, or typed by the user, goes in a prompt. */
  systemPrompt: string;
  access: Access;
  /** The CLI's own session to go on with. One that cannot be had fails the first turn as `session-gone`. */
  resumeID?: string;
}

export type TurnResult = {
  /** Equal to what the turn's `text` and `restart` events add up to. Never a CLI's error notice. */
  text: string;
  /** Set only when the prompt is now in that session's history, so that it must not be sent there again. */
  sessionID?: string;
  model?: string;
  /** This turn's alone. */
  usage?: Usage;
} & ({ outcome: 'done' | 'interrupted' } | { outcome: 'failed'; failure: Failure });

export interface AgentSession {
  /** One turn at a time. Aborting interrupts it at once. Never rejects, and emits nothing once settled. */
  send(prompt: string, signal: AbortSignal, emit: (event: TurnEvent) => void): Promise<TurnResult>;
  /** Resolves when none of its processes is left. Safe to call twice. */
  close(): Promise<void>;
}

/** Starts the CLI without waiting for it. A failure to start is the result of the first turn. */
export type OpenSession = (spec: SessionSpec) => AgentSession;
