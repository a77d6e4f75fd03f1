import { open, readFile } from 'node:fs/promises';
import { delimiter, dirname, isAbsolute, join, resolve } from 'node:path';
import which from 'which';
import type { Command } from './child.ts';
import { expandHome } from './home.ts';
import { loginShellFolders } from './login-shell.ts';

/** A program that was found, and how to start it. */
export interface Executable extends Command {
  path: string;
}

const installFolders = [
  '.local/bin',
  '.claude/local',
  '.npm-global/bin',
  '.bun/bin',
  '.volta/bin',
  'AppData/Roaming/npm',
];

const lookUp = async (name: string, folders: string[]) =>
  (await which(name, { path: folders.join(delimiter), nothrow: true })) ?? undefined;

export class ExecutableFinder {
  #shellFolders?: Promise<string[]>;

  constructor(private readonly env: NodeJS.ProcessEnv) {}

  /** Tries `path`, then `searchPath`, PATH and the usual folders, and only then asks the login shell. */
  async find(name: string, hints: { path: string; searchPath: string }): Promise<Executable | undefined> {
    // Windows spells it Path. Electron's switch would turn any Electron-based child into plain Node.
    const { PATH, Path, ELECTRON_RUN_AS_NODE: _, ...env } = this.env;
    let folders = [
      ...[hints.searchPath, PATH ?? Path ?? ''].flatMap((list) => list.split(delimiter)),
      ...installFolders.map((folder) => join('~', folder)),
    ]
      .map((folder) => expandHome(folder.trim(), env))
      // A relative entry would mean the agent's own folder to the child.
      .filter(isAbsolute);
    const search = async (program: string) => {
      const found = await lookUp(program, folders);
      if (found) return found;
      this.#shellFolders ??= loginShellFolders({ ...env, PATH });
      folders = [...folders, ...(await this.#shellFolders).filter(isAbsolute)];
      return lookUp(program, folders);
    };

    const chosen = expandHome(hints.path.trim(), env);
    const path = (isAbsolute(chosen) && (await lookUp(chosen, []))) || (await search(name));
    if (!path) return undefined;
    folders.push(dirname(path));
    const target = await behindShim(path);
    const node = (await needsNode(target)) ? await search('node') : undefined;
    const start = node && target !== path ? { file: node, args: [target] } : { file: target, args: [] };
    return { path, ...start, env: { ...env, PATH: [...new Set(folders)].join(delimiter) } };
  }
}

/** What a package manager's Windows `.cmd` file starts. Starting that directly keeps cmd.exe out of it. */
async function behindShim(path: string): Promise<string> {
  if (!/\.cmd$/i.test(path)) return path;
  const target = (await readFile(path, 'utf8')).match(/"%~?dp0%?\\([^"]+)"\s+%\*/)?.[1];
  return target ? resolve(dirname(path), ...target.split('\\')) : path;
}

/** npm installs a Node script, and pnpm a shell script that starts one. */
async function needsNode(path: string): Promise<boolean> {
  const file = await open(path).catch(() => undefined);
  try {
    const start = await file?.read({ buffer: Buffer.alloc(100) });
    return /^#!.*\b(node|sh)\b/.test(String(start?.buffer));
  } finally {
    await file?.close();
  }
}
