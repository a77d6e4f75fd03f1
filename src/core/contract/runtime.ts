import { z } from 'zod';
import { anyCase } from './stored.ts';

/** The agent CLIs that a user can seat. */
export const cliRuntimes = ['claude', 'codex'] as const;
export type CliRuntime = (typeof cliRuntimes)[number];

export const runtimeSchema = anyCase(z.enum([...cliRuntimes, 'demo']));
export type Runtime = z.infer<typeof runtimeSchema>;

export const runtimeLabels: Record<Runtime, string> = { claude: 'Claude', codex: 'Codex', demo: 'Scripted' };

export const runtimeHelp: Record<CliRuntime, { install: string; signIn: string }> = {
  claude: { install: 'npm install -g @anthropic-ai/claude-code', signIn: 'claude auth login' },
  codex: { install: 'npm install -g @openai/codex', signIn: 'codex login' },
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
  /** Cause and fix, whenever the state is not `ready`. */
  problem?: string;
}

export interface ModelChoice {
  id: string;
  label: string;
  isDefault: boolean;
  reasoningLevels: string[];
}
