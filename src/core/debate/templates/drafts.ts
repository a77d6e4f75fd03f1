// A draft is a debate's set-up as files: riff.yaml, and a file per role in agents/.
import { existsSync } from 'node:fs';
import { basename, dirname, isAbsolute, join, resolve } from 'node:path';
import { pathToFileURL } from 'node:url';
import { z } from 'zod';
import { orderSchema } from '../../contract/conversation.ts';
import { parseInput, RiffError } from '../../contract/errors.ts';
import { type NewDebate, newDebateSchema, roundsSchema, titleSchema } from '../../contract/new-debate.ts';
import { pathWithin } from '../../system/files.ts';
import { expandHome } from '../../system/home.ts';
import { keys, readYaml, text, type YamlFile } from '../../system/yaml-file.ts';
import { conversationOf, saveNewConversation } from '../create.ts';
import { addRecent } from '../store/recents.ts';
import { checkSupportFolders } from '../support-folders.ts';
import {
  PROMPT_PLACEHOLDER,
  readRoles,
  roleFiles,
  roleFilesIn,
  toYaml,
  wholeNumberText,
  withFinalNewline,
  writtenText,
} from './role-file.ts';
import { listShelf, pickByName, shelfFolder, shelve, slugOf, titleOfSlug } from './shelf.ts';

export const DRAFT_FILE = 'riff.yaml';
const DRAFT_ROUNDS = 10;

const listOf = <T extends z.ZodType>(item: T) =>
  z.array(item, { error: 'Expected a list, with “- ” before each item.' }).default([]);

const draftSchema = keys({
  title: text.pipe(titleSchema).optional(),
  prompt: writtenText,
  rounds: wholeNumberText
    .transform((rounds) => (rounds < 1 ? DRAFT_ROUNDS : rounds))
    .pipe(roundsSchema)
    .default(DRAFT_ROUNDS),
  order: text.pipe(orderSchema).optional(),
  support_folders: z.preprocess(
    (value) => (typeof value === 'string' ? [value] : value),
    listOf(text.trim()).pipe(newDebateSchema.shape.supportFolders.unwrap()),
  ),
  agents: listOf(keys({ role_file: text.trim() })),
});

function listedRoleFiles(file: YamlFile, agents: { role_file: string }[]): string[] {
  const folder = dirname(file.path);
  return agents.map(({ role_file }, index) => {
    const fault = (message: string) => file.fault(['agents', index, 'role_file'], message);
    const path = resolve(folder, role_file.replaceAll('\\', '/'));
    if (isAbsolute(role_file) || !pathWithin(folder, path))
      throw fault(`“${role_file}” must be a path inside the draft, such as agents/role-1.yaml.`);
    if (!existsSync(path)) throw fault(`There is no file ${path}.`);
    return path;
  });
}

/** `path` is its riff.yaml. Relative support folders start at the draft, wherever it is read from. */
export async function readDraft(path: string, env: NodeJS.ProcessEnv): Promise<NewDebate> {
  const folder = dirname(path);
  const file = await readYaml(path);
  if (!file) throw new RiffError('NOT_FOUND', `There is no ${path}. \`riffctl create NAME\` makes a draft.`);
  if (
    !file.has('prompt') &&
    ['project', 'initiatives', 'tasks', 'setup', 'checks'].some((key) => file.has(key))
  ) {
    throw new RiffError(
      'INVALID',
      `${path} is a repository's riff.yaml (project, tasks, checks), not a debate's draft (prompt, rounds). \`riff add --from\` and \`riff run\` use that file; \`riffctl create NAME\` makes a draft.`,
    );
  }
  const { title, prompt, rounds, order, support_folders, agents } = file.parse(draftSchema);
  const paths = agents.length ? listedRoleFiles(file, agents) : await roleFilesIn(join(folder, 'agents'));
  return {
    title: title ?? titleOfSlug(basename(folder)),
    prompt: withFinalNewline(prompt),
    rounds,
    order,
    supportFolders: support_folders.filter(Boolean).map((typed) => resolve(folder, expandHome(typed, env))),
    roles: await readRoles(paths, join(folder, 'agents')),
  };
}

/** The riff.yaml of the draft with this name. */
export async function findDraft(home: string, name: string): Promise<string> {
  const drafts = await listShelf(home, 'draft');
  const found = pickByName(drafts, name);
  if (found) return join(shelfFolder(home, 'draft'), found, DRAFT_FILE);
  const known = drafts.length ? `The drafts are: ${drafts.join(', ')}.` : '`riffctl create NAME` makes one.';
  throw new RiffError('NOT_FOUND', `There is no draft “${name}” in ${shelfFolder(home, 'draft')}. ${known}`);
}

export function createDraft(home: string, name: string, debate: NewDebate, replace?: boolean) {
  const setup = parseInput(newDebateSchema, {
    ...debate,
    rounds: debate.rounds ?? DRAFT_ROUNDS,
    prompt: debate.prompt || PROMPT_PLACEHOLDER,
  });
  const roles = roleFiles(setup.roles, 'agents/');
  const draft = {
    title: setup.title || titleOfSlug(slugOf(name)),
    prompt: withFinalNewline(setup.prompt),
    rounds: setup.rounds,
    order: debate.order,
    support_folders: setup.supportFolders,
    agents: Object.keys(roles).map((role_file) => ({ role_file })),
  };
  // At this indent the library misstates the margin of a block that starts with a space.
  const source = toYaml(draft, { indent: 4, blockQuote: !/^\s/.test(setup.prompt) });
  return shelve(home, 'draft', { name, replace, files: { [DRAFT_FILE]: source, ...roles } });
}

/** A support folder may be made later, so a missing one is only reported. A run refuses to start without it. */
export async function publishDraft(home: string, path: string, env: NodeJS.ProcessEnv) {
  const setup = parseInput(newDebateSchema, await readDraft(path, env));
  const { errors } = await checkSupportFolders(setup.supportFolders, env);
  const supportFolders = [...new Set(setup.supportFolders)].map((folder) => pathToFileURL(folder).href);
  const place = await saveNewConversation(home, conversationOf({ ...setup, supportFolders }));
  await addRecent(home, place);
  return { ...place, warnings: Object.values(errors) };
}
