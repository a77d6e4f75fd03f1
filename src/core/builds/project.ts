// What a repository and the user's own files say about how to build: riff.yaml, and the three role files.
import { existsSync } from 'node:fs';
import { mkdir, writeFile } from 'node:fs/promises';
import { basename, join } from 'node:path';
import { stringify } from 'yaml';
import { z } from 'zod';
import planner from '../../../resources/builds/PLANNER.md?raw';
import reviewer from '../../../resources/builds/REVIEWER.md?raw';
import projectFile from '../../../resources/builds/riff.yaml?raw';
import worker from '../../../resources/builds/WORKER.md?raw';
import { messageOf, RiffError } from '../contract/errors.ts';
import { limits } from '../contract/limits.ts';
import { readText, writeJson } from '../system/files.ts';
import { expandHome, userHome } from '../system/home.ts';
import { parseJson } from '../system/json.ts';
import { keys, readManifestYaml, text } from '../system/yaml-file.ts';

export const roleDefaults = { planner, worker, reviewer };
export type Role = keyof typeof roleDefaults;
export const roles = Object.keys(roleDefaults) as Role[];

export const roleFile = (contextDir: string, role: Role) => join(contextDir, `${role.toUpperCase()}.md`);
export const configFile = (env: NodeJS.ProcessEnv) => join(userHome(env), '.config', 'riff', 'config.json');

async function readConfig(env: NodeJS.ProcessEnv) {
  try {
    return parseJson(
      (await readText(configFile(env)))?.trim() || '{}',
      z.looseObject({ context_dir: z.string().nullish() }),
    );
  } catch (error) {
    throw new RiffError(
      'UNREADABLE',
      `Cannot read ${configFile(env)}: ${messageOf(error)}. Mend or delete it.`,
    );
  }
}

export const contextDirOf = async (env: NodeJS.ProcessEnv, given?: string) =>
  given ?? expandHome((await readConfig(env)).context_dir || '~/.config/riff', env);

export const saveContextDir = async (env: NodeJS.ProcessEnv, folder: string) =>
  writeJson(configFile(env), { ...(await readConfig(env)), context_dir: folder });

function projectFileFor(repo: string): string {
  const name = basename(repo).replace(/\s+/g, ' ').slice(0, limits.board.nameChars).trim() || 'project';
  // Riff reads these as no value, in any letter case.
  const defaultStringType = /^null$/i.test(name) ? 'QUOTE_DOUBLE' : 'PLAIN';
  return projectFile.replace('NAME', () => stringify(name, { lineWidth: 0, defaultStringType }).trimEnd());
}

/** Overwrites nothing. Resolves to the files that it wrote. */
export async function writeStarterFiles(contextDir: string, repo?: string): Promise<string[]> {
  const wanted = new Map(roles.map((role) => [roleFile(contextDir, role), roleDefaults[role]]));
  if (repo) wanted.set(join(repo, 'riff.yaml'), projectFileFor(repo));
  const missing = [...wanted].filter(([path]) => !existsSync(path));
  await mkdir(contextDir, { recursive: true });
  for (const [path, content] of missing) await writeFile(path, content, { flag: 'wx' });
  return missing.map(([path]) => path);
}

/** Comments are for the file's reader, so a file that holds only those and headings stands for the default. */
export async function readRole(contextDir: string, role: Role): Promise<string> {
  const written =
    (await readText(roleFile(contextDir, role)))?.replace(/<!--[\s\S]*?-->/g, '').replace(/\r\n?/g, '\n') ??
    '';
  return /^\s*[^#\s]/m.test(written) ? written.trim() : roleDefaults[role].trim();
}

const elsewhere = z.unknown().optional();
const projectSchema = keys({
  setup: text.optional(),
  checks: z
    .union([z.array(text), text.transform((command) => [command])], {
      error: 'Expected a command, or a list of them.',
    })
    .optional(),
  project: elsewhere,
  initiatives: elsewhere,
  tasks: elsewhere,
});

export async function readProject(repo: string): Promise<{ setup?: string; checks?: string[] }> {
  const file = await readManifestYaml(join(repo, 'riff.yaml'));
  return file?.parse(projectSchema) ?? {};
}
