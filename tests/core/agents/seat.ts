// Sets up a world with a debate's folders, and sessions in it that are closed when the test ends.
import { mkdir, readFile, writeFile } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { expect, onTestFinished } from 'vitest';
import { Runtimes } from '../../../src/core/agents/runtimes.ts';
import { applyTurnEvent } from '../../../src/core/contract/live-turn.ts';
import { defaultSettings } from '../../../src/core/contract/settings.ts';
import { createWorld } from '../../support/cli-world.ts';

export const clis = ['claude', 'codex'] as const;
export const presets = ['gemini', 'opencode', 'copilot'] as const;
export const forever = new Promise(() => {});

export async function put(path, text, mode?) {
  await mkdir(dirname(path), { recursive: true });
  await writeFile(path, text, { mode });
  return path;
}

export async function seat(runtime, { script, timing, clis } = {}) {
  const world = await createWorld({
    script,
    clis: clis ?? (presets.includes(runtime) ? [runtime] : undefined),
  });
  const files = join(world.riffHome, 'conversations', 'a [b], (c) *', 'files');
  const support = join(world.root, 'my repo [v2], (old)');
  await Promise.all([files, support].map((folder) => mkdir(folder, { recursive: true })));
  const settings = { ...defaultSettings };
  const runtimes = new Runtimes({ env: world.env, settings: async () => settings, timing });
  const access = { writeFolder: files, readFolders: [support], webSearch: false };
  const sessions = [];
  onTestFinished(async () => {
    await Promise.all(sessions.map((session) => session.close()));
    await world.close();
  });

  function open(spec = {}) {
    const session = runtimes.open({ runtime, systemPrompt: 'You are a debater.', access, ...spec });
    sessions.push(session);
    /** Also checks, for every turn of every test, that the events add up to the result. */
    async function send(prompt, { signal = new AbortController().signal, onEvent = (_) => {} } = {}) {
      const events = [];
      const result = await session.send(prompt, signal, (event) => {
        events.push(event);
        onEvent(event);
      });
      const { text, tools } = events.reduce(applyTurnEvent, { text: '', tools: [] });
      expect(text === result.text, 'the events add up to the text').toBe(true);
      expect(tools.filter((tool) => tool.status === 'running')).toEqual([]);
      return { ...result, events, tools };
    }
    /** Interrupts the turn as soon as it shows text. */
    function sendAndInterrupt(prompt) {
      const stop = new AbortController();
      return send(prompt, { signal: stop.signal, onEvent: ({ type }) => type === 'text' && stop.abort() });
    }
    return { send, sendAndInterrupt, close: () => session.close() };
  }

  function signInToClaude() {
    const scopes = ['user:inference', 'user:profile'];
    const claudeAiOauth = { accessToken: 'dummy-sign-in', expiresAt: 4e12, scopes, subscriptionType: 'max' };
    return put(join(world.home, '.claude', '.credentials.json'), JSON.stringify({ claudeAiOauth }));
  }

  /** Top-level keys have to come first in TOML, and tables last. */
  async function addCodexConfig(keys, tables = '') {
    const path = join(world.home, '.codex', 'config.toml');
    return put(path, `${keys}\n${await readFile(path, 'utf8')}\n${tables}\n`);
  }

  const lastRequest = () => world.model.requests.at(-1);
  return {
    ...world,
    files,
    support,
    access,
    settings,
    runtimes,
    open,
    lastRequest,
    signInToClaude,
    addCodexConfig,
  };
}

/** Has the model make these calls in one turn, and returns how each ended. */
export async function attempt(world, session, calls, prompt = 'Go') {
  let next = 0;
  world.model.setScript((request) => calls[next++]?.(request) ?? { text: 'Done.' });
  const result = await session.send(prompt);
  expect(result.failure).toBeUndefined();
  return { ...result, statuses: result.tools.map(({ status }) => status) };
}
export const sentToModel = (world) => JSON.stringify(world.model.requests.map(({ body }) => body));
