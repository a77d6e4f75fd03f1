// A confined Codex thread: starting it, resuming it, and getting a prompt into it.
import { AgentError } from '../agent-error.ts';
import { fileToolSpecs } from '../file-tools/tools.ts';
import type { Access, SessionSpec } from '../session.ts';
import type { AppServer } from './app-server.ts';
import { codexThreadConfig, toolInstructions } from './confinement.ts';
import * as messages from './messages.ts';

/** Codex refuses a turn's input past 2^20 characters. */
const INPUT_CHARS = 1_000_000;

export interface Thread {
  id: string;
  model: string;
  /** Codex cannot resume or fork a thread that has had no turn. */
  hasHistory: boolean;
  settings: { config: object };
}

export async function openThread(server: AppServer, spec: SessionSpec, useApiKey: boolean): Promise<Thread> {
  const { access } = spec;
  const { config, billing, modelProvider, providerConfig } = await server.greet(useApiKey);
  // Codex itself would send the request and retry the refusal.
  if (!billing) throw new AgentError('sign-in', 'Codex is not signed in, and has no API key.');
  const skills = messages.skills.parse(await server.call('skills/list', { cwds: [server.cwd] }));
  const installed = {
    mcpServers: Object.keys(config.mcp_servers ?? {}),
    skillPaths: skills.data.flatMap((found) => found.skills.map(({ path }) => path)),
  };
  const settings = {
    cwd: server.cwd,
    model: spec.model,
    modelProvider,
    sandbox: 'read-only',
    approvalPolicy: 'never',
    developerInstructions: `${spec.systemPrompt}\n\n${toolInstructions}`,
    config: { ...codexThreadConfig(spec.access, installed), ...providerConfig },
  };
  if (!spec.resumeID) return load(server, 'start', settings, access);
  return load(server, 'resume', settings, access, spec.resumeID).catch((error: Error) => {
    // Unknown, damaged or held by another process: a new thread is the way on from each.
    throw error instanceof AgentError ? error : new AgentError('session-gone', error.message);
  });
}

/**
 * Returns the thread to start the turn on, and its input. The start of an overlong prompt goes straight
 * into the history of a fork, which is told not to summarise it: the model gets it whole or refuses it.
 */
export async function makeRoom(server: AppServer, thread: Thread, prompt: string, access: Access) {
  if (prompt.length <= INPUT_CHARS) return { thread, text: prompt };
  const settings = { ...thread.settings, config: { ...thread.settings.config, model_context_window: 1e8 } };
  const roomy = await (thread.hasHistory
    ? load(server, 'fork', settings, access, thread.id)
    : load(server, 'start', settings, access));
  // From the start of a line if there is one, and never from the middle of a character.
  const text = prompt.slice(-INPUT_CHARS).replace(/^(.*\n(?=[\s\S])|[\uDC00-\uDFFF])/, '');
  const content = [{ type: 'input_text', text: prompt.slice(0, -text.length) }];
  const items = [{ type: 'message', role: 'user', content }];
  await server.call('thread/inject_items', { threadId: roomy.id, items });
  return { thread: roomy, text };
}

async function load(
  server: AppServer,
  how: 'start' | 'resume' | 'fork',
  settings: Thread['settings'],
  access: Access,
  threadId?: string,
): Promise<Thread> {
  const source = threadId
    ? { threadId, excludeTurns: true }
    : {
        environments: [],
        dynamicTools: fileToolSpecs(access).map((tool) => ({ type: 'function', ...tool })),
      };
  const { thread, model } = messages.thread.parse(
    await server.call(`thread/${how}`, { ...settings, ...source }),
  );
  return { id: thread.id, model, hasHistory: how !== 'start', settings };
}
