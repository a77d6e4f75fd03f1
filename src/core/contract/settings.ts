import { z } from 'zod';

/** config/runtime.json. An empty or stale path means: search as usual. */
export const cliPathsSchema = z.object({
  /** Folders searched before PATH, joined by the platform's PATH separator. */
  cliPath: z.string(),
  claudePath: z.string(),
  codexPath: z.string(),
});

/** config/settings.json. */
export const preferencesSchema = z.object({
  theme: z.enum(['system', 'light', 'dark']),
  /** Bill an API key in the environment even though the CLI is signed in. */
  useApiKey: z.boolean(),
  /** Wait for a usage limit with a known reset time, then go on, instead of pausing. */
  resumeAfterLimit: z.boolean(),
});

export const settingsSchema = z.object({ ...cliPathsSchema.shape, ...preferencesSchema.shape });
export type Settings = z.infer<typeof settingsSchema>;

export const defaultSettings: Settings = {
  cliPath: '',
  claudePath: '',
  codexPath: '',
  theme: 'system',
  useApiKey: false,
  resumeAfterLimit: false,
};

export interface SettingsView {
  settings: Settings;
  /** Config files that could not be read. Their defaults apply, and they are not overwritten. */
  problems: string[];
}

export const promptNameSchema = z.enum(['base']);
export type PromptName = z.infer<typeof promptNameSchema>;

export interface PromptFile {
  text: string;
  defaultText: string;
  path: string;
}
