// File tools that Riff serves to an agent whose own cannot be confined. Nothing here knows of a protocol.
import { resolve } from 'node:path';
import { z } from 'zod';
import type { ToolUse } from '../../contract/entry.ts';
import { messageOf } from '../../contract/errors.ts';
import { serial } from '../../system/serial.ts';
import type { Access } from '../session.ts';
import type { Turn } from '../turn.ts';
import { readable, writable } from './bounds.ts';
import { numberedLines, readPlainText, writeText } from './text-files.ts';

interface Tool<Input> {
  kind: ToolUse['kind'];
  description: string;
  input: z.ZodType<Input>;
  /** What the user is shown, where that is not the file's path. */
  target?(input: Input): string;
  run(input: Input, access: Access, signal: AbortSignal): Promise<string>;
}
const tool = <Input extends object>(definition: Tool<Input>): Tool<{ path?: string | null }> =>
  definition as Tool<object>;

const path = z.string().describe('Absolute, or relative to the folder that you may write in');
const glob = z.string().max(1000).nullish().describe('Such as *.ts or src/**/*.test.ts');
const skips = 'Skips .git and what git ignores. Results are relative to `path`.';

const tools = {
  read_file: tool({
    kind: 'read',
    description: 'Read a text file, with line numbers. `offset` is the first line and `limit` how many.',
    input: z.object({ path, offset: z.int().min(0).nullish(), limit: z.int().min(1).nullish() }),
    async run({ path, offset, limit }, access) {
      const { real } = await readable(path, access);
      return numberedLines(await readPlainText(real), offset || 1, limit ?? Number.POSITIVE_INFINITY);
    },
  }),
  list_files: tool({
    kind: 'list',
    description: `List the files in a folder and below it. ${skips}`,
    input: z.object({ path: path.nullish(), glob }),
    target: ({ path, glob }) => glob || path || '.',
    async run({ path, glob }, access, signal) {
      const place = await readable(path ?? '.', access);
      const { search } = await import('./search.ts');
      return search({ ...place, glob: glob ?? undefined }, signal);
    },
  }),
  search_files: tool({
    kind: 'search',
    description: `Find the lines that match a JavaScript regular expression, in a file or folder. ${skips}`,
    input: z.object({ pattern: z.string(), path: path.nullish(), glob, ignore_case: z.boolean().nullish() }),
    target: ({ pattern }) => pattern,
    async run({ path, glob, pattern, ignore_case }, access, signal) {
      const place = await readable(path ?? '.', access);
      const { search } = await import('./search.ts');
      const expression = new RegExp(pattern, ignore_case ? 'i' : '');
      return search({ ...place, glob: glob ?? undefined, pattern: expression }, signal);
    },
  }),
  write_file: tool({
    kind: 'write',
    description: 'Create or replace a text file. Missing folders are created.',
    input: z.object({ path, content: z.string() }),
    async run({ path, content }, access) {
      const real = await writable(path, access);
      await writeText(real, content);
      return `Wrote ${real}`;
    },
  }),
  edit_file: tool({
    kind: 'write',
    description: 'Replace `old_text`, which must occur exactly once in the file, with `new_text`.',
    input: z.object({ path, old_text: z.string().min(1), new_text: z.string() }),
    async run({ path, old_text, new_text }, access) {
      const real = await writable(path, access);
      const parts = (await readPlainText(real)).split(old_text);
      if (parts.length !== 2) throw new Error(`old_text occurs ${parts.length - 1} times, not once.`);
      await writeText(real, parts.join(new_text));
      return `Edited ${real}`;
    },
  }),
};

export const RUN_COMMAND = 'run_command';

const runCommand = tool({
  kind: 'run',
  description:
    'Run a shell command in your working folder and wait for it. It can write only there and in $TMPDIR, and reach only ' +
    'loopback. Nothing it starts outlives it. If it needs more, give `outside_sandbox_because`, and the user is asked.',
  input: z.object({
    command: z.string().min(1).max(100_000),
    outside_sandbox_because: z.string().max(1000).nullish(),
  }),
  target: ({ command }) => command,
  async run({ command, outside_sandbox_because }, access, signal) {
    const ran = await access.runCommand?.(command, signal, outside_sandbox_because ?? undefined);
    if (!ran?.ok) throw new Error(ran?.output);
    return ran.output || '(No output.)';
  },
});

const toolsFor = (access?: Access) =>
  Object.entries(access?.runCommand ? { ...tools, [RUN_COMMAND]: runCommand } : tools);

export const fileToolSpecs = (access?: Access) =>
  toolsFor(access).map(([name, { description, input }]) => ({
    name,
    description,
    inputSchema: z.toJSONSchema(input),
  }));

/** Calls are served in order, so that two edits of one file cannot undo each other. */
const queues = new WeakMap<object, ReturnType<typeof serial>>();

/** Runs a call and reports it to the turn. Never rejects: a refusal is text for the model. */
export async function runFileTool(
  { id, name, input }: { id: string; name: string; input: unknown },
  access: Access,
  turn: Pick<Turn, 'startTool' | 'endTool' | 'stopping' | 'heard'>,
): Promise<{ ok: boolean; text: string }> {
  const called = toolsFor(access).find(([known]) => known === name)?.[1];
  const parsed = called?.input.safeParse(input);
  if (!called || !parsed?.success) {
    turn.startTool({ id, kind: 'other', target: name });
    turn.endTool(id, false);
    return { ok: false, text: parsed?.error ? z.prettifyError(parsed.error) : `There is no tool ${name}.` };
  }
  const target = called.target?.(parsed.data) ?? resolve(access.writeFolder, parsed.data.path ?? '.');
  turn.startTool({ id, kind: called.kind, target });
  const inOrder = queues.get(turn) ?? serial();
  queues.set(turn, inOrder);
  // The CLI is silent while it waits for us, perhaps for a long command or for the user.
  const heartbeat = setInterval(() => turn.heard(), 10_000);
  const result = await inOrder(() => {
    turn.stopping.throwIfAborted();
    return called.run(parsed.data, access, turn.stopping);
  }).then(
    (text) => ({ ok: true, text }),
    (error) => ({ ok: false, text: messageOf(error) }),
  );
  clearInterval(heartbeat);
  turn.endTool(id, result.ok);
  return result;
}
