// A template is a folder of prompt.md, role-N.yaml and, if wanted, template.yaml.
import { basename, join } from 'node:path';
import { type Conversation, chosen, orderSchema } from '../../contract/conversation.ts';
import { messageOf, RiffError } from '../../contract/errors.ts';
import type { Template, TemplateList } from '../../contract/library.ts';
import { limits } from '../../contract/limits.ts';
import { defaultRoles, type RoleInput, roundsSchema, titleSchema } from '../../contract/new-debate.ts';
import type { CliRuntime } from '../../contract/runtime.ts';
import { readSetupFile } from '../../system/setup-file.ts';
import { keys, readYaml, text, YamlFile } from '../../system/yaml-file.ts';
import { findDraft, readDraft } from './drafts.ts';
import {
  blankRoles,
  isPlaceholder,
  PROMPT_PLACEHOLDER,
  parseRoleFile,
  readRoles,
  roleFiles,
  roleFilesIn,
  toYaml,
  wholeNumberText,
  withFinalNewline,
} from './role-file.ts';
import { type Installation, installedRuntimes, runtimeFor } from './seats.ts';
import { listShelf, pickByName, shelfFolder, shelve, slugOf, titleOfSlug } from './shelf.ts';

export interface TemplateNeeds extends Installation {
  home: string;
  env: NodeJS.ProcessEnv;
}

const PROMPT_FILE = 'prompt.md';
const SETTINGS_FILE = 'template.yaml';
const DRAFT_PREFIX = 'drafts/';

const BUILT_IN = ['advocate-and-critic', 'council', 'pre-mortem', 'design-review', 'red-team'];
const builtInFiles = import.meta.glob<string>('./*/*.yaml', {
  base: '../../../../resources/templates',
  query: '?raw',
  import: 'default',
  eager: true,
});

const settingsSchema = keys({
  name: text.pipe(titleSchema).optional(),
  description: text.trim().optional(),
  rounds: wholeNumberText.pipe(roundsSchema).optional(),
  order: text.pipe(orderSchema).optional(),
});

function templateOf(
  id: string,
  kind: Template['kind'],
  settings: YamlFile | undefined,
  prompt: string,
  roles: RoleInput[],
): Template {
  const { name = titleOfSlug(id), description, rounds, order } = settings?.parse(settingsSchema) ?? {};
  return { id, kind, name, description, debate: { prompt, rounds, order, roles } };
}

/** One without role files seats the default roles, whose wording the window needs before it can ask for a list. */
function readBuiltIn(id: string, installed: CliRuntime[]): Template {
  const files = Object.entries(builtInFiles)
    .filter(([path]) => path.startsWith(`./${id}/`))
    .map(([path, source]) => new YamlFile(basename(path), source));
  const roles = files
    .filter(({ path }) => path !== SETTINGS_FILE)
    .map((file, seat) => ({ ...parseRoleFile(file, seat), runtime: runtimeFor(seat, installed) }));
  const settings = files.find(({ path }) => path === SETTINGS_FILE);
  return templateOf(id, 'built-in', settings, '', roles.length ? roles : defaultRoles(installed));
}

async function readOwn(home: string, id: string): Promise<Template> {
  const folder = join(shelfFolder(home, 'template'), id);
  const prompt = (await readSetupFile(join(folder, PROMPT_FILE), limits.promptChars)) ?? '';
  const roles = await readRoles(await roleFilesIn(folder), folder);
  const settings = await readYaml(join(folder, SETTINGS_FILE));
  return templateOf(
    id,
    'template',
    settings,
    isPlaceholder(prompt) || !prompt.trim() ? '' : `${prompt.trimEnd()}\n`,
    roles,
  );
}

async function readDraftAsTemplate({ home, env }: TemplateNeeds, name: string): Promise<Template> {
  const debate = await readDraft(await findDraft(home, name), env);
  return { id: `${DRAFT_PREFIX}${name}`, kind: 'draft', name: debate.title ?? name, debate };
}

export async function listTemplates(needs: TemplateNeeds): Promise<TemplateList> {
  const { home } = needs;
  const [own, drafts, installed] = await Promise.all([
    listShelf(home, 'template'),
    listShelf(home, 'draft'),
    installedRuntimes(needs),
  ]);
  const templates = BUILT_IN.filter((id) => !pickByName(own, id)).map((id) => readBuiltIn(id, installed));
  const problems: string[] = [];
  const add = (reading: Promise<Template>) =>
    reading.then(
      (template) => templates.push(template),
      (error) => problems.push(messageOf(error)),
    );
  for (const id of own) await add(readOwn(home, id));
  for (const name of drafts) await add(readDraftAsTemplate(needs, name));
  return { templates, problems };
}

/** The user's template wins over a built-in one of the same name. */
export async function findTemplate(needs: TemplateNeeds, name: string): Promise<Template> {
  if (name.startsWith(DRAFT_PREFIX)) return readDraftAsTemplate(needs, name.slice(DRAFT_PREFIX.length));
  const own = await listShelf(needs.home, 'template');
  const id = pickByName(own, name);
  if (id) return readOwn(needs.home, id);
  if (BUILT_IN.includes(slugOf(name))) return readBuiltIn(slugOf(name), await installedRuntimes(needs));
  const known = [...new Set([...BUILT_IN, ...own])].join(', ');
  throw new RiffError('NOT_FOUND', `There is no template “${name}”. Use one of: ${known}.`);
}

export const createTemplate = (home: string, name: string, roles: number, replace?: boolean) =>
  shelve(home, 'template', {
    name,
    replace,
    files: { [PROMPT_FILE]: `${PROMPT_PLACEHOLDER}\n`, ...roleFiles(blankRoles(roles)) },
  });

/** Support folders and web search are left out: what agents may reach is chosen for each debate. */
export async function saveTemplate(
  needs: TemplateNeeds,
  conversation: Conversation,
  name: string,
  replace?: boolean,
) {
  const { agents, prompt, maxRounds, order } = conversation;
  if (agents.length === 0) throw new RiffError('INVALID', 'This debate has no roles to save.');
  const installed = await installedRuntimes(needs);
  const roles = agents.map(({ name, runtime, model, reasoning, instructions }, seat) =>
    runtime === 'demo'
      ? { name, instructions, runtime: runtimeFor(seat, installed) }
      : { name, instructions, runtime, model: chosen(model), reasoning: chosen(reasoning) },
  );
  const files = {
    [PROMPT_FILE]: withFinalNewline(prompt),
    ...roleFiles(roles),
    [SETTINGS_FILE]: toYaml({ name: name.trim(), rounds: Math.min(maxRounds, limits.rounds), order }),
  };
  const { folder } = await shelve(needs.home, 'template', { name, files, replace });
  return { folder, template: await readOwn(needs.home, basename(folder)) };
}
