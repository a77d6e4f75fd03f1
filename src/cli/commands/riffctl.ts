import { stat } from 'node:fs/promises';
import { isAbsolute, join } from 'node:path';
import { RiffError } from '../../core/contract/errors.ts';
import { createDraft, DRAFT_FILE, findDraft, publishDraft } from '../../core/debate/templates/drafts.ts';
import { blankRoles } from '../../core/debate/templates/role-file.ts';
import { type Shelved, slugOf } from '../../core/debate/templates/shelf.ts';
import { createTemplate, findTemplate } from '../../core/debate/templates/templates.ts';
import { riffHome } from '../../core/system/home.ts';
import { err, inert, out } from '../output/terminal.ts';
import { terminalHost } from '../terminal-host.ts';
import { absolutePath, readPrompt } from './debate/arguments.ts';
import { withReplaceHint } from './replace-hint.ts';

interface Options {
  root?: string;
  force?: boolean;
  roles?: number;
}

interface CreateOptions extends Options {
  title?: string;
  prompt?: string;
  promptFile?: string;
  rounds?: number;
  supportFolder?: string[];
  template?: string;
}

const envOf = ({ root }: Options) => (root ? { ...process.env, RIFF_HOME: root } : process.env);

function roleCount(argument: number | undefined, { roles = argument }: Options): number | undefined {
  if (argument === undefined || argument === roles) return roles;
  throw new RiffError('INVALID', `Roles are given as both ${argument} and ${roles}. Give one number.`);
}

function printCreated(what: string, { folder, files }: Shelved): void {
  out.line(
    inert([`Created riff ${what}: ${folder}`, ...files.map((file) => `  ${join(folder, file)}`)].join('\n')),
  );
}

const shellWord = (word: string) => (/^[\w./-]+$/.test(word) ? word : `'${word.replaceAll("'", "'\\''")}'`);

async function readTemplate(name: string, options: Options) {
  const { createRiff } = await import('../../core/api/riff.ts');
  return (await findTemplate(createRiff({ env: envOf(options), host: terminalHost }), name)).debate;
}

export async function create(name: string, roles: number | undefined, options: CreateOptions): Promise<void> {
  const home = riffHome(envOf(options));
  const count = roleCount(roles, options);
  if (options.template !== undefined && count !== undefined)
    throw new RiffError(
      'INVALID',
      'A template brings its own roles. Give --template or a number of roles, not both.',
    );
  const template = options.template === undefined ? undefined : await readTemplate(options.template, options);
  const prompt = await readPrompt(options.prompt, options.promptFile);
  // A relative folder means what it does in this shell, so it is pinned now.
  const folders = options.supportFolder
    ?.filter((folder) => folder.trim())
    .map((folder) => (/^~($|[\\/])/.test(folder) ? folder : absolutePath(folder)));
  const debate = {
    title: options.title,
    prompt: prompt ?? template?.prompt ?? '',
    rounds: options.rounds ?? template?.rounds,
    order: template?.order,
    supportFolders: folders ?? template?.supportFolders,
    roles: template?.roles ?? blankRoles(count ?? 1),
  };
  printCreated('draft', await withReplaceHint(createDraft(home, name, debate, options.force)));
  const root = options.root ? ` --root ${shellWord(home)}` : '';
  out.line(inert(`Edit these files, then run: riffctl publish ${slugOf(name)}${root}`));
}

async function locateDraft(home: string, draft: string): Promise<string> {
  if (!isAbsolute(draft) && !/^(\.|~[\\/])/.test(draft)) return findDraft(home, draft);
  const path = absolutePath(draft);
  return (await stat(path).catch(() => undefined))?.isFile() ? path : join(path, DRAFT_FILE);
}

export async function publish(draft: string, options: Options): Promise<void> {
  const home = riffHome(envOf(options));
  const { id, folder, warnings } = await publishDraft(home, await locateDraft(home, draft), process.env);
  out.line(inert(`Created riff: ${folder}\n  id: ${id}`));
  for (const warning of warnings) err.line(`${err.paint('yellow', 'warning:')} ${inert(warning)}`);
}

export async function createBlankTemplate(
  name: string,
  roles: number | undefined,
  options: Options,
): Promise<void> {
  const creating = createTemplate(
    riffHome(envOf(options)),
    name,
    roleCount(roles, options) ?? 1,
    options.force,
  );
  printCreated('template', await withReplaceHint(creating));
}
