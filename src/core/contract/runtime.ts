import { z } from 'zod';
import { anyCase } from './stored.ts';

/** The only ones that are seated by default, and shown when they are missing. */
export const mainRuntimes = ['claude', 'codex'] as const;
export type MainRuntime = (typeof mainRuntimes)[number];

/** The agent CLIs that a user can seat. `acp` is the command in the `acpCommand` setting. */
export const cliRuntimes = [...mainRuntimes, 'gemini', 'opencode', 'copilot', 'acp'] as const;
export type CliRuntime = (typeof cliRuntimes)[number];

export const isMainRuntime = (runtime: CliRuntime): runtime is MainRuntime =>
  mainRuntimes.some((main) => main === runtime);

export const runtimeSchema = anyCase(z.enum([...cliRuntimes, 'demo']));
export type Runtime = z.infer<typeof runtimeSchema>;

export const runtimeLabels: Record<Runtime, string> = {
  claude: 'Claude',
  codex: 'Codex',
  gemini: 'Gemini',
  opencode: 'OpenCode',
  copilot: 'Copilot',
  acp: 'Custom',
  demo: 'Scripted',
};

/** Commands to run in a terminal. Riff knows none for the custom agent. */
export const runtimeHelp: Record<CliRuntime, { install?: string; signIn?: string }> = {
  claude: { install: 'npm install -g @anthropic-ai/claude-code', signIn: 'claude auth login' },
  codex: { install: 'npm install -g @openai/codex', signIn: 'codex login' },
  gemini: { install: 'npm install -g @google/gemini-cli', signIn: 'gemini' },
  opencode: { install: 'npm install -g opencode-ai', signIn: 'opencode auth login' },
  copilot: { install: 'npm install -g @github/copilot', signIn: 'copilot login' },
  acp: {},
};

export interface RuntimeStatus {
  runtime: CliRuntime;
  state: 'ready' | 'missing' | 'signed-out' | 'too-old' | 'broken';
  path?: string;
  version?: string;
  /** What a turn is billed to, in words: "Your Claude sign-in", "The key in ANTHROPIC_API_KEY". */
  billing?: string;
  /** Both a sign-in and a key in the environment were found, so `useApiKey` decides. */
  hasBillingChoice: boolean;
  /** How a debater on this CLI is confined, in a line. */
  sandbox: string;
  /** Cause and fix, whenever the state is not `ready`, unless an optional CLI is merely absent. */
  problem?: string;
}

/** An optional CLI that is absent is left out of lists. */
export const isWorthShowing = ({ state, problem }: RuntimeStatus) => state !== 'missing' || Boolean(problem);

export interface ModelChoice {
  id: string;
  label: string;
  isDefault: boolean;
  reasoningLevels: string[];
}
