// Plays resources/demo through the same interface as a real CLI. It calls no model and starts no process.
import { writeFile } from 'node:fs/promises';
import { basename, join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import type { OpenSession } from '../session.ts';

const WORD_MS = 22;
const TOOL_MS = 350;

const resources = import.meta.glob<string>('../../../../resources/demo/{turns,files}/*', {
  query: '?raw',
  import: 'default',
  eager: true,
});
const resource = (path: string) =>
  Object.entries(resources).find(([name]) => name.endsWith(`/demo/${path}`))?.[1];

/** A line of a turn that stands for a tool call, such as `@write jobs-table.md`. */
const TOOL_LINE = /^@(write) (.+)\n+/gm;

export const openDemoSession: OpenSession = ({ access }) => ({
  async send(prompt, signal, emit) {
    const [, name = '', round] = [...prompt.matchAll(/You are "(\w+)", in round (\d+)/g)].at(-1) ?? [];
    const script =
      resource(`turns/${round}-${name.toLowerCase()}.md`) ?? 'My script ends here. Nothing to add.';
    const pause = (ms: number) => sleep(ms, undefined, { signal });
    let text = '';
    try {
      for (const [, , file = ''] of script.matchAll(TOOL_LINE)) {
        const tool = { id: file, kind: 'write', target: join(access.writeFolder, basename(file)) } as const;
        emit({ type: 'tool', tool: { ...tool, status: 'running' } });
        await pause(TOOL_MS);
        await writeFile(tool.target, resource(`files/${file}`) ?? '');
        emit({ type: 'tool', tool: { ...tool, status: 'done' } });
      }
      for (const word of script
        .replace(TOOL_LINE, '')
        .trim()
        .split(/(?<=\s)/)) {
        await pause(WORD_MS);
        text += word;
        emit({ type: 'text', text: word });
      }
      return { outcome: 'done', text, sessionID: 'scripted' };
    } catch (error) {
      if (signal.aborted) return { outcome: 'interrupted', text, sessionID: 'scripted' };
      return { outcome: 'failed', text, failure: { kind: 'other', message: String(error) } };
    }
  },
  close: async () => {},
});
