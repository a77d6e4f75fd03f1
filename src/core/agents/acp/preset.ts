// What the adapter needs to know of one ACP agent.
import type { Command } from '../../system/child.ts';
import type { Executable } from '../../system/executables.ts';
import type { Probe } from '../adapter.ts';
import type { SessionSpec } from '../session.ts';
import type { Ending } from '../turn.ts';

export interface Launch {
  command: Command;
  /** Never the debate's folder, where an agent would look for config that another has planted. */
  cwd: string;
  cleanUp?: () => Promise<void>;
}

export interface Preset {
  sandbox: string;
  /** The oldest version whose confinement was tested. */
  release?: { label: string; npmName: string; oldest: string };
  /** Whether a turn that ended early left its prompt in the session. By default: once the model has begun. */
  keepsPrompt?(turn: { begun: boolean; ending: Ending }): boolean;
  /** It words its own notices and errors as part of the reply. */
  speaksNotices?: boolean;
  /** It reports the tokens of all the process's turns together. */
  totalsUsage?: boolean;
  /** It creates or migrates a database as it starts, and crashes if another process is doing the same. */
  setsUpAtFirstStart?: boolean;
  /** Runs at every start of the window, so it does not start the agent. */
  billing(cli: Executable, useApiKey: boolean): Promise<Pick<Probe, 'billing' | 'hasBillingChoice'>>;
  launch(cli: Executable, spec: SessionSpec, useApiKey: boolean): Promise<Launch>;
}
