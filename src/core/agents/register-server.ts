// Adds an MCP server to a user's own agent CLIs. Of an entry that is there, only the command is changed:
// the CLIs' `mcp add` would drop the timeouts, approvals and tool lists that the user gave it.
import { join } from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import { z } from 'zod';
import { messageOf, RiffError } from '../contract/errors.ts';
import { runChild } from '../system/child.ts';
import type { Executable } from '../system/executables.ts';
import { readText, writeJson } from '../system/files.ts';
import { userHome } from '../system/home.ts';
import { parseJson } from '../system/json.ts';
import { AppServer } from './codex/app-server.ts';

const DEADLINE_MS = 60_000;

export interface ServerCommand {
  command: string;
  args: string[];
  env: Record<string, string>;
}

const entrySchema = z.looseObject({ env: z.record(z.string(), z.string()).nullish() });
type Entry = z.infer<typeof entrySchema>;
const serversSchema = z.record(z.string(), z.unknown()).nullish();

/** Where one CLI keeps its servers. */
interface Registry {
  read(): Promise<unknown>;
  /** Without an entry, removes it. */
  write(entry?: Entry): Promise<unknown>;
  blank?: object;
  close?(): Promise<unknown>;
}

async function readServersFile(path: string) {
  try {
    return parseJson((await readText(path))?.trim() || '{}', z.looseObject({ mcpServers: serversSchema }));
  } catch (error) {
    throw new RiffError('UNREADABLE', `Cannot read ${path}: ${messageOf(error)}. Mend it first.`);
  }
}

function claude(cli: Executable, name: string): Registry {
  const read = async () =>
    (await readServersFile(join(cli.env.CLAUDE_CONFIG_DIR || userHome(cli.env), '.claude.json')))
      .mcpServers?.[name];
  // Running sessions write that file too, so only Claude Code itself may.
  const mcp = async (verb: string, ...more: string[]) => {
    const args = [...cli.args, 'mcp', verb, '--scope', 'user', name, ...more];
    const { code, stderr, stdout } = await runChild({ ...cli, args }, DEADLINE_MS, userHome(cli.env));
    if (code !== 0) throw new Error(`\`claude mcp ${verb}\` failed: ${(stderr || stdout).trim()}`);
  };
  return {
    read,
    blank: { type: 'stdio' },
    async write(entry) {
      const before = await read();
      if (before) await mcp('remove');
      if (!entry) return;
      await mcp('add-json', JSON.stringify(entry)).catch(async (error) => {
        if (before) await mcp('add-json', JSON.stringify(before));
        throw error;
      });
    },
  };
}

function codex(cli: Executable, name: string): Registry {
  const server = new AppServer(cli);
  const edit = (key: string, value: unknown) => ({
    keyPath: `mcp_servers.${name}${key}`,
    value,
    mergeStrategy: 'replace',
  });
  return {
    read: async () => (await server.greet(false)).config.mcp_servers?.[name],
    write: (entry) =>
      server.call('config/batchWrite', {
        edits: entry
          ? ['command', 'args', 'env'].map((key) => edit(`.${key}`, entry[key]))
          : [edit('', null)],
      }),
    close: () => server.channel.close(),
  };
}

function copilot({ env }: Executable, name: string): Registry {
  const path = join(env.COPILOT_HOME || join(userHome(env), '.copilot'), 'mcp-config.json');
  return {
    read: async () => (await readServersFile(path)).mcpServers?.[name],
    blank: { type: 'local', tools: ['*'] },
    async write(entry) {
      const file = await readServersFile(path);
      await writeJson(path, { ...file, mcpServers: { ...file.mcpServers, [name]: entry } });
    },
  };
}

const registries = { claude, codex, copilot };
export type McpClient = keyof typeof registries;
export const mcpClients = Object.keys(registries) as McpClient[];

export type Registration = 'added' | 'updated' | 'unchanged' | 'removed' | 'absent';

/** Without a `server`, takes it out. */
export async function registerServer(
  client: McpClient,
  cli: Executable,
  name: string,
  server?: ServerCommand,
): Promise<Registration> {
  const registry = registries[client](cli, name);
  try {
    const found = entrySchema.nullish().parse(await registry.read());
    if (!server) {
      if (found) await registry.write();
      return found ? 'removed' : 'absent';
    }
    if (found?.url)
      throw new Error(`It already has a remote server named “${name}”. Rename or remove that one.`);
    const before = found && { ...found, env: found.env ?? {} };
    const entry = { ...(before ?? registry.blank), ...server, env: { ...before?.env, ...server.env } };
    if (isDeepStrictEqual(entry, before)) return 'unchanged';
    await registry.write(entry);
    return found ? 'updated' : 'added';
  } finally {
    await registry.close?.();
  }
}
