import { EventEmitter } from 'node:events';
import { join } from 'node:path';
import { z } from 'zod';
import basePrompt from '../../../resources/prompts/base.md?raw';
import judgePrompt from '../../../resources/prompts/judge.md?raw';
import { chosen } from '../contract/conversation.ts';
import { messageOf, RiffError } from '../contract/errors.ts';
import {
  cliPathsSchema,
  defaultSettings,
  judgeSettingsSchema,
  type PromptFile,
  type PromptName,
  preferencesSchema,
  type Settings,
  type SettingsView,
} from '../contract/settings.ts';
import type { JudgeProfile } from '../debate/verdict/judge.ts';
import { readText, writeJson, writePrivate } from '../system/files.ts';
import { makeHomePrivate } from '../system/home.ts';
import { parseJson } from '../system/json.ts';
import { serial } from '../system/serial.ts';

type Stored = Record<string, unknown>;

interface SettingsFile {
  name: string;
  schema: z.ZodObject;
  /** Where the file calls a setting something else. */
  keys?: Partial<Record<keyof Settings, string>>;
  /** What a new file starts with. */
  blank?: Stored;
}

const judgeFile: SettingsFile = {
  name: 'summary-agent.json',
  schema: judgeSettingsSchema,
  keys: { judgeRuntime: 'runtime', judgeModel: 'model' },
  blank: {
    id: 'summary',
    name: 'Judge',
    role: 'Summarizer',
    instructions: '',
    runtime: '',
    model: 'default',
  },
};

const files: SettingsFile[] = [
  { name: 'runtime.json', schema: cliPathsSchema },
  { name: 'settings.json', schema: preferencesSchema },
  judgeFile,
];

const keyIn = ({ keys }: SettingsFile, setting: string) => keys?.[setting as keyof Settings] ?? setting;

/** The file's schema under the file's own keys. Other keys pass through. */
const storedSchema = (file: SettingsFile): z.ZodType<Stored, Stored> =>
  z
    .looseObject(
      Object.fromEntries(
        Object.entries(file.schema.shape).map(([setting, schema]) => [keyIn(file, setting), schema]),
      ),
    )
    .partial();

const prompts: Record<PromptName, { name: string; defaultText: string }> = {
  base: { name: 'base_prompt.md', defaultText: basePrompt },
  judge: { name: 'summarise_prompt.md', defaultText: judgePrompt },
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
        const stored = await this.readFile(file);
        const settings = Object.keys(file.schema.shape).map((setting) => [
          setting,
          stored[keyIn(file, setting)],
        ]);
        Object.assign(view.settings, withoutNulls(Object.fromEntries(settings)));
      } catch (error) {
        view.problems.push(messageOf(error));
      }
    }
    view.settings.judgeModel = chosen(view.settings.judgeModel) ?? '';
    return view;
  }

  update(change: Partial<Settings>): Promise<SettingsView> {
    return this.inTurn(async () => {
      for (const file of files) {
        const part = Object.entries(withoutNulls(file.schema.partial().parse(change)));
        if (part.length === 0) continue;
        const stored = await this.readFile(file);
        await makeHomePrivate(this.home);
        const changed = Object.fromEntries(part.map(([setting, value]) => [keyIn(file, setting), value]));
        await writeJson(this.path(file.name), { ...file.blank, ...stored, ...changed });
      }
      const view = await this.read();
      this.events.emit('change', view.settings);
      return view;
    });
  }

  async judgeProfile(): Promise<JudgeProfile> {
    const { runtime, model, reasoning, instructions } = await this.readFile(judgeFile);
    const text = z.string().catch('');
    return {
      runtime: judgeSettingsSchema.shape.judgeRuntime.parse(runtime ?? '') || undefined,
      model: text.parse(model),
      reasoning: text.parse(reasoning),
      prompt: `${text.parse(instructions)}\n\n${(await this.readPrompt('judge')).text}`,
    };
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

  private async readFile(file: SettingsFile): Promise<Stored> {
    const { name } = file;
    try {
      const text = (await readText(this.path(name)))?.trim() || '{}';
      return parseJson(text, z.looseObject({}).transform(withoutNulls).pipe(storedSchema(file)));
    } catch (error) {
      throw new RiffError(
        'UNREADABLE',
        `Cannot read ${this.path(name)}: ${messageOf(error)}. Mend or delete it.`,
      );
    }
  }
}
