// An agent runs from a config folder of Riff's making. Only its login and models come from the user's.
import { mkdir } from 'node:fs/promises';
import { join } from 'node:path';
import JSON5 from 'json5';
import { z } from 'zod';
import { messageOf } from '../../../contract/errors.ts';
import { PRIVATE_FOLDER, readText, writePrivate } from '../../../system/files.ts';
import { makeHomePrivate, riffHome } from '../../../system/home.ts';

export const agentFolder = (env: NodeJS.ProcessEnv, runtime: string) =>
  join(riffHome(env), 'agents', runtime);

/** The same for every session, since agents file their sessions under the working folder's path. */
export async function privateHome(env: NodeJS.ProcessEnv, runtime: string) {
  const home = agentFolder(env, runtime);
  const cwd = join(home, 'empty');
  await makeHomePrivate(riffHome(env));
  // Agents look for config and instructions in each folder above, the user's home too, up to a repository's root.
  for (const name of ['objects', 'refs']) {
    await mkdir(join(cwd, '.git', name), { recursive: true, mode: PRIVATE_FOLDER });
  }
  await writePrivate(join(cwd, '.git', 'HEAD'), 'ref: refs/heads/main\n');
  return { home, cwd };
}

/** JSON with comments, as all three agents allow. */
export async function readConfig(path: string): Promise<Record<string, unknown>> {
  try {
    return z.looseObject({}).parse(JSON5.parse((await readText(path))?.trim() || '{}'));
  } catch (error) {
    throw new Error(`Cannot read ${path}: ${messageOf(error)}.`);
  }
}

export const pickKeys = <T>(values: Record<string, T>, keep: (name: string) => boolean) =>
  Object.fromEntries(Object.entries(values).filter(([name]) => keep(name)));

/** An agent's own variables can switch tools, config and telemetry back on, so only the `kept` ones pass. */
export const withoutOwnVariables = (env: NodeJS.ProcessEnv, own: RegExp, kept: RegExp) =>
  pickKeys(env, (name) => !own.test(name) || kept.test(name));

export const servedToolsOnly =
  "No shell, and none of its own file tools. Riff serves file tools and holds them to the debate's folders.";

/** In place of a coding agent's own, which is mostly about tools that it does not have here. */
export const plainSystemPrompt = 'You have no shell. Work with the tools that you are offered.';
