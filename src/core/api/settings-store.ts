import { EventEmitter } from 'node:events';
import { join } from 'node:path';
import { z } from 'zod';
import basePrompt from '../../../resources/prompts/base.md?raw';
import { messageOf, RiffError } from '../contract/errors.ts';
import {
  cliPathsSchema,
  defaultSettings,
  type PromptFile,
  type PromptName,
  preferencesSchema,
  type Settings,
  type SettingsView,
} from '../contract/settings.ts';
import { readText, writeJson, writePrivate } from '../system/files.ts';
import { makeHomePrivate } from '../system/home.ts';
import { parseJson } from '../system/json.ts';
import { serial } from '../system/serial.ts';

const files = [
  { name: 'runtime.json', schema: cliPathsSchema },
  { name: 'settings.json', schema: preferencesSchema },
];
type SettingsFile = (typeof files)[number];

const prompts: Record<PromptName, { name: string; defaultText: string }> = {
  base: { name: 'base_prompt.md', defaultText: basePrompt },
};

const withoutNulls = (value: Record<string, unknown>) =>
  Object.fromEntries(Object.entries(value).filter(([, item]) => item !== null && item !== undefined));

/** The files in config/. They are read each time, because people edit them by hand. */
export class SettingsStore {
  private readonly events = new EventEmitter();
  private readonly inTurn = serial();

  constructor(private readonly home: string) {}

  async read(): Promise<SettingsView> {
    const view: SettingsView = { settings: { ...defaultSettings }, problems: [] };
    for (const file of files) {
      try {
        Object.assign(view.settings, file.schema.partial().parse(await this.readFile(file)));
      } catch (error) {
        view.problems.push(messageOf(error));
      }
    }
    return view;
  }

  update(change: Partial<Settings>): Promise<SettingsView> {
    return this.inTurn(async () => {
      for (const file of files) {
        const part = withoutNulls(file.schema.partial().parse(change));
        if (Object.keys(part).length === 0) continue;
        const stored = await this.readFile(file);
        await makeHomePrivate(this.home);
        await writeJson(this.path(file.name), { ...stored, ...part });
      }
      const view = await this.read();
      this.events.emit('change', view.settings);
      return view;
    });
  }

  onChange(listener: (settings: Settings) => void): void {
    this.events.on('change', listener);
  }

  async readPrompt(name: PromptName): Promise<PromptFile> {
    const { defaultText } = prompts[name];
    const path = this.path(prompts[name].name);
    return { text: (await readText(path))?.replace(/\r\n?/g, '\n') ?? defaultText, defaultText, path };
  }

  /** For a run: the file is created if missing, so that users find the prompt that is in force where it belongs. */
  async usePrompt(name: PromptName): Promise<string> {
    const { text, path } = await this.readPrompt(name);
    if ((await readText(path)) === undefined) await this.savePrompt(name, text, text);
    return text;
  }

  savePrompt(name: PromptName, text: string, previous: string): Promise<PromptFile> {
    return this.inTurn(async () => {
      const current = await this.readPrompt(name);
      if (current.text !== previous && current.text !== text) {
        throw new RiffError('CONFLICT', `${current.path} was changed outside Riff since you opened it.`);
      }
      await makeHomePrivate(this.home);
      await writePrivate(current.path, text);
      return this.readPrompt(name);
    });
  }

  private path(name: string): string {
    return join(this.home, 'config', name);
  }

  private async readFile({ name, schema }: SettingsFile): Promise<Record<string, unknown>> {
    try {
      const text = (await readText(this.path(name)))?.trim() || '{}';
      const known: z.ZodType<Record<string, unknown>, Record<string, unknown>> = schema.partial().loose();
      return parseJson(text, z.looseObject({}).transform(withoutNulls).pipe(known));
    } catch (error) {
      throw new RiffError(
        'UNREADABLE',
        `Cannot read ${this.path(name)}: ${messageOf(error)}. Mend or delete it.`,
      );
    }
  }
}
