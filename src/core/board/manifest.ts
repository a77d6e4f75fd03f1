// A YAML file of tasks, such as a repository's riff.yaml, and putting them on the board.
import { z } from 'zod';
import { nameSchema, newTaskSchema, prioritySchema } from '../contract/board-input.ts';
import { RiffError } from '../contract/errors.ts';
import { limits } from '../contract/limits.ts';
import { readManifestYaml, text, type YamlFile } from '../system/yaml-file.ts';
import { type Entries, type Synced, syncEntries } from './entries.ts';
import type { BoardStore } from './store.ts';

const MAX_WARNINGS = 50;

const name = text.pipe(nameSchema);
const listOf = <Item extends z.ZodType>(item: Item) =>
  z.array(item, { error: 'Expected a list, with “- ” before each item.' });
const loneAsList = (value: unknown) => (typeof value === 'string' ? [value] : value);
const { shape } = newTaskSchema;

const taskKeys = {
  title: text.pipe(shape.title),
  description: text.pipe(shape.description.unwrap().unwrap()).optional(),
  priority: z
    .preprocess((value) => (/^\s*\d+\s*$/.test(String(value)) ? Number(value) : value), prioritySchema)
    .optional(),
  scope: name.optional(),
  initiative: name.optional(),
  dependencies: z.preprocess(loneAsList, listOf(text).pipe(shape.dependencies.unwrap().unwrap())).optional(),
  context: z.unknown().optional(),
};
const initiativeKeys = { name, description: text.optional() };
const manifestKeys = {
  project: name.optional(),
  initiatives: z
    .preprocess(
      loneAsList,
      listOf(
        z.preprocess((item) => (typeof item === 'string' ? { name: item } : item), z.object(initiativeKeys)),
      ),
    )
    .default([]),
  tasks: listOf(z.object(taskKeys, { error: 'Expected a task, such as “- title: Fix the login page”.' }))
    .max(limits.board.batch, { error: `There are over ${limits.board.batch.toLocaleString('en')} at once.` })
    .default([]),
  setup: z.unknown().optional(),
  checks: z.unknown().optional(),
};

/** The old daemon took any key, so one that is not known is reported, once, and not refused. */
function unknownKeys(file: YamlFile): string[] {
  const found = new Map<string, { path: PropertyKey[]; known: object; count: number }>();
  function look(value: unknown, known: object, path: PropertyKey[]): void {
    if (typeof value !== 'object' || value === null || Array.isArray(value)) return;
    for (const key of Object.keys(value).filter((key) => !Object.hasOwn(known, key))) {
      const place = `${String(path[0])}.${key}`;
      const first = found.get(place) ?? { path: [...path, key], known, count: 0 };
      found.set(place, { ...first, count: first.count + 1 });
    }
  }
  const top = file.parse(z.looseObject({}, { error: 'Expected `key: value` lines, such as “tasks:”.' }));
  look(top, manifestKeys, []);
  for (const [list, known] of Object.entries({ tasks: taskKeys, initiatives: initiativeKeys }))
    for (const [index, item] of [top[list]].flat().entries()) look(item, known, [list, index]);
  return [...found.values()]
    .slice(0, MAX_WARNINGS)
    .map(({ path, known, count }) => {
      const where = count > 1 ? ` here and in ${count - 1} more` : '';
      return file.fault(path, `Unknown key, ignored${where}. The keys are ${Object.keys(known).join(', ')}.`)
        .message;
    })
    .concat(
      found.size > MAX_WARNINGS ? `${file.path}: ${found.size - MAX_WARNINGS} more keys are unknown.` : [],
    );
}

export interface Manifest extends Required<Pick<Entries, 'initiatives' | 'tasks'>> {
  file: YamlFile;
  project?: string;
}

/** `warn` hears of unknown keys before any fault is thrown, since a misspelt key is often its cause. */
export async function readManifest(path: string, warn: (message: string) => void): Promise<Manifest> {
  const file = await readManifestYaml(path);
  if (!file) throw new RiffError('NOT_FOUND', `There is no ${path}.`);
  for (const warning of unknownKeys(file)) warn(warning);
  const { project, initiatives, tasks: entries } = file.parse(z.object(manifestKeys));
  if (entries.length + initiatives.length === 0)
    throw new RiffError('INVALID', `${path} lists no tasks. Under “tasks:”, start each with “- title: ”.`);

  const titles = new Set<string>();
  const tasks = entries.map((entry, index) => {
    if (titles.has(entry.title))
      throw file.fault(['tasks', index, 'title'], `An earlier task is also “${entry.title}”. Rename one.`);
    titles.add(entry.title);
    const at = ['tasks', index, 'context'];
    const context = shape.context.safeParse(entry.context === undefined ? undefined : file.dataAt(at));
    if (!context.success) throw file.fault(at, context.error.issues[0]?.message ?? '');
    return { ...entry, context: context.data, key: entry.title };
  });
  return { file, project, initiatives: initiatives.map(({ name }) => name), tasks };
}

/** All or none, into the project of that name. */
export async function syncManifest(store: BoardStore, manifest: Manifest, project: string): Promise<Synced> {
  const { file, initiatives, tasks } = manifest;
  try {
    return await syncEntries(store, { project, initiatives, origin: '', tasks });
  } catch (error) {
    const [field, message] = (error instanceof RiffError && Object.entries(error.fields)[0]) || [];
    throw field && message
      ? file.fault(
          field.split('.').map((step) => (/^\d/.test(step) ? Number(step) : step)),
          message,
        )
      : error;
  }
}
