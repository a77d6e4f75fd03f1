// Plays the demo through the same interface as a real CLI. It calls no model and starts no process.
import { writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { messageOf } from '../../contract/errors.ts';
import type { OpenSession } from '../session.ts';
import { demoFile, scriptedReply } from './script.ts';

const WORD_MS = 30;
const TOOL_MS = 350;
const JUDGE_MS = 1200;

/** A line of a turn that stands for a tool call, such as `@write jobs-table.md`. */
const TOOL_LINE = /^@(read|write) (.+)\n+/gm;

export const openDemoSession: OpenSession = ({ access }) => ({
  async send(prompt, signal, emit) {
    const pause = (ms: number) => sleep(ms, undefined, { signal });
    let text = '';
    try {
      const { script, isJudge } = scriptedReply(prompt);
      for (const [, verb, file = ''] of script.matchAll(TOOL_LINE)) {
        const kind = verb === 'write' ? 'write' : 'read';
        const folder = kind === 'write' ? access.writeFolder : (access.readFolders[0] ?? '');
        const tool = { id: file, kind, target: join(folder, file) } as const;
        emit({ type: 'tool', tool: { ...tool, status: 'running' } });
        await pause(TOOL_MS);
        if (kind === 'write') await writeFile(tool.target, demoFile(`files/${file}`) ?? '');
        emit({ type: 'tool', tool: { ...tool, status: 'done' } });
      }
      for (const piece of isJudge
        ? [script]
        : script
            .replace(TOOL_LINE, '')
            .trim()
            .split(/(?<=\s)(?=\S)/)) {
        await pause(isJudge ? JUDGE_MS : WORD_MS);
        text += piece;
        emit({ type: 'text', text: piece });
      }
      return { outcome: 'done', text, sessionID: 'scripted' };
    } catch (error) {
      if (signal.aborted) return { outcome: 'interrupted', text, sessionID: 'scripted' };
      return { outcome: 'failed', text, failure: { kind: 'other', message: messageOf(error) } };
    }
  },
  close: async () => {},
});
