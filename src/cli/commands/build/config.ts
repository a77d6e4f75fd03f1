import { findRepo } from '../../../core/builds/git.ts';
import {
  configFile,
  contextDirOf,
  roleFile,
  roles,
  saveContextDir,
  writeStarterFiles,
} from '../../../core/builds/project.ts';
import { err, inertLine, out, printJson } from '../../output/terminal.ts';
import { absolutePath } from '../debate/arguments.ts';

const { env } = process;

async function fill(contextDir: string, repo?: string): Promise<void> {
  const written = await writeStarterFiles(contextDir, repo);
  for (const path of written) out.line(`Created ${inertLine(path)}`);
  if (written.length === 0) err.line('Every file is already there.');
}

export async function init({ contextDir }: { contextDir?: string }): Promise<void> {
  const repo = await findRepo({ cwd: process.cwd(), env }).catch(() => undefined);
  await fill(await contextDirOf(env, contextDir && absolutePath(contextDir)), repo);
}

export async function setContextDir(path: string): Promise<void> {
  await fill(absolutePath(path));
  await saveContextDir(env, absolutePath(path));
}

export async function showConfig({ json }: { json?: boolean }): Promise<void> {
  const folder = await contextDirOf(env);
  const facts = {
    context_dir: folder,
    config_file: configFile(env),
    ...Object.fromEntries(roles.map((role) => [`${role}_md`, roleFile(folder, role)])),
  };
  if (json) return printJson(facts, 2);
  for (const [name, value] of Object.entries(facts)) out.line(`${`${name}:`.padEnd(13)}${inertLine(value)}`);
}
