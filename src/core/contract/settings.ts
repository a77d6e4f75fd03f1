import { z } from 'zod';
import { cliWord } from './new-debate.ts';
import { type CliRuntime, cliRuntimes } from './runtime.ts';
import { anyCase } from './stored.ts';

/** config/runtime.json. An empty or stale path means: search as usual. */
export const cliPathsSchema = z.object({
  /** Folders searched before PATH, joined by the platform's PATH separator. */
  cliPath: z.string(),
  claudePath: z.string(),
  codexPath: z.string(),
  geminiPath: z.string(),
  opencodePath: z.string(),
  copilotPath: z.string(),
  /** The command line of any agent that speaks the Agent Client Protocol. Empty: there is none. */
  acpCommand: z.string(),
});

/** The setting that says where a runtime's program is. */
export const programSetting = (runtime: CliRuntime) =>
  runtime === 'acp' ? 'acpCommand' : (`${runtime}Path` as const);

/** config/settings.json. */
export const preferencesSchema = z.object({
  theme: z.enum(['system', 'light', 'dark']),
  /** Bill an API key in the environment even though the CLI is signed in. */
  useApiKey: z.boolean(),
  /** Wait for a usage limit with a known reset time, then go on, instead of pausing. */
  resumeAfterLimit: z.boolean(),
});

/** `runtime` and `model` in config/summary-agent.json. */
export const judgeSettingsSchema = z.object({
  /** Empty: the first role's runtime, so that a debate goes to no vendor that the user did not seat. */
  judgeRuntime: anyCase(z.enum(['', ...cliRuntimes])),
  /** For that runtime. Empty leaves it to the CLI. */
  judgeModel: cliWord('model name'),
});

export const settingsSchema = z.object({
  ...cliPathsSchema.shape,
  ...preferencesSchema.shape,
  ...judgeSettingsSchema.shape,
});
export type Settings = z.infer<typeof settingsSchema>;

export const defaultSettings: Settings = {
  cliPath: '',
  claudePath: '',
  codexPath: '',
  geminiPath: '',
  opencodePath: '',
  copilotPath: '',
  acpCommand: '',
  theme: 'system',
  useApiKey: false,
  resumeAfterLimit: false,
  judgeRuntime: '',
  judgeModel: '',
};

export interface SettingsView {
  settings: Settings;
  /** Config files that could not be read. Their defaults apply, and they are not overwritten. */
  problems: string[];
}

export const promptNameSchema = z.enum(['base', 'judge']);
export type PromptName = z.infer<typeof promptNameSchema>;

export interface PromptFile {
  text: string;
  defaultText: string;
  path: string;
}
