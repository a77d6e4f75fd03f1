// The debate engine on a scratch home, with agents that are plain functions and a clock that never waits.
import { cpSync, mkdtempSync, readdirSync, readFileSync, realpathSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { onTestFinished } from 'vitest';
import { Debates } from '../../src/core/debate/debates.ts';

export function scratch() {
  const folder = realpathSync(mkdtempSync(join(tmpdir(), 'riff-test-')));
  onTestFinished(() => rmSync(folder, { recursive: true, force: true }));
  return folder;
}

export function copyFixture(name, to) {
  cpSync(new URL(`../fixtures/${name}`, import.meta.url), to, { recursive: true });
}

/** Every file below a folder, with its content. */
export function contentsOf(folder) {
  const entries = readdirSync(folder, { recursive: true, withFileTypes: true });
  return Object.fromEntries(
    entries.map((entry) => {
      const path = join(entry.parentPath, entry.name);
      return [path, entry.isFile() ? readFileSync(path, 'latin1') : null];
    }),
  );
}

export const untilAborted = (signal) =>
  new Promise((resolve) => (signal.aborted ? resolve() : signal.addEventListener('abort', resolve)));

export const said = (entries) => entries.map(({ text }) => text);

/**
 * `reply` gets `{ name, round, prompt, history, spec, signal, emit }` and returns the reply's text, or
 * `{ failure }`. By default a role says its name and round, such as "A1".
 */
export function fakeStage(reply?, { home = join(scratch(), 'home'), ...needs } = {}) {
  const stage = { home, reply, calls: [], sessions: new Map(), opened: 0, closed: 0, waits: [], trashed: [] };

  function open(spec) {
    stage.opened++;
    const id = spec.resumeID ?? `session-${crypto.randomUUID()}`;
    async function send(prompt, signal, forward) {
      if (spec.resumeID && !stage.sessions.has(id)) {
        return { outcome: 'failed', text: '', failure: { kind: 'session-gone', message: 'No such session' } };
      }
      const history = [...(stage.sessions.get(id) ?? []), prompt];
      stage.sessions.set(id, history);
      const [, name, round] = [...prompt.matchAll(/You are "([^"]+)", in round (\d+)/g)].at(-1) ?? [];
      let text = '';
      const emit = (event) => {
        if (event.type === 'text') text += event.text;
        forward(event);
      };
      const call = { name, round: Number(round), prompt, history, sessionID: id, spec, signal, emit };
      stage.calls.push(call);
      const answer = (await stage.reply?.(call)) ?? `${name}${round}`;
      const result = {
        sessionID: id,
        model: 'fake',
        usage: { inputTokens: 100, outputTokens: 10, costUSD: 0.01 },
      };
      if (signal.aborted) return { ...result, text, outcome: 'interrupted' };
      if (answer.failure)
        return { ...result, text, outcome: 'failed', failure: { message: 'It broke', ...answer.failure } };
      emit({ type: 'text', text: answer });
      return { ...result, text, outcome: 'done' };
    }
    return { send, close: async () => void stage.closed++ };
  }

  const debates = new Debates({
    home,
    env: { HOME: home },
    open,
    isInstalled: async () => true,
    runSettings: async () => ({ basePrompt: 'House rules.', resumeAfterLimit: false }),
    judgeProfile: async () => ({ prompt: 'Judge fairly.' }),
    trash: async (path) => {
      stage.trashed.push(path);
      rmSync(path, { recursive: true });
    },
    clock: { now: Date.now, waitUntil: async (time) => void stage.waits.push(time - Date.now()) },
    ...needs,
  });
  onTestFinished(() => debates.runs.close().catch(() => {}));

  const create = (names = ['A', 'B'], setup = {}) => {
    const roles = names.map((name) => ({ name, runtime: 'claude', instructions: `Speak as role-${name}.` }));
    return debates.create({ prompt: 'Tabs or spaces?', rounds: 2, verdict: false, roles, ...setup }, true);
  };
  const run = async (place, options?) => {
    await (await debates.start(place, options)).ended;
    return debates.read(place);
  };
  return Object.assign(stage, { debates, create, run });
}
