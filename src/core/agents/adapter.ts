// What each CLI's folder provides, and the few things that they share.

import type { ModelChoice } from '../contract/runtime.ts';
import type { Executable } from '../system/executables.ts';
import { AgentError } from './agent-error.ts';
import type { Channel } from './channel.ts';
import type { SessionSpec } from './session.ts';
import type { Turn } from './turn.ts';

/** One CLI process, spoken to in its own protocol. */
export interface Connection {
  readonly channel: Channel;
  /** Settles when it can take a prompt. */
  readonly ready: Promise<unknown>;
  /** Hands over the prompt, and reports to `turn` until it calls `turn.finish`. */
  start(turn: Turn, prompt: string): Promise<void>;
  interrupt(): void;
}

export interface Probe {
  version?: string;
  /** Absent when it is signed out. */
  billing?: string;
  hasBillingChoice: boolean;
  models: ModelChoice[];
}

export interface Adapter {
  /** How an agent is confined, in a line. */
  readonly sandbox: string;
  connect(cli: Executable, spec: SessionSpec, useApiKey: boolean): Promise<Connection>;
  /** Asks the CLI about itself, and never the model. */
  probe(cli: Executable, useApiKey: boolean): Promise<Probe>;
  /** For a CLI that is too slow to be asked for its models in a probe. */
  listModels?(cli: Executable, useApiKey: boolean): Promise<ModelChoice[]>;
}

export function requireVersion(name: string, version: string | undefined, oldest: string) {
  if (version && version.localeCompare(oldest, 'en', { numeric: true }) < 0) {
    throw new AgentError('too-old', `${name} ${version} is too old: Riff needs ${oldest} or newer.`);
  }
}

export const fromEpochSeconds = (seconds?: number | null) =>
  seconds ? new Date(seconds * 1000).toISOString() : undefined;
