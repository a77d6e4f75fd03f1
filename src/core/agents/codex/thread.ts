import { AgentError } from '../adapter.ts';
import { fileToolSpecs } from '../file-tools/tools.ts';
import type { SessionSpec } from '../session.ts';
import type { AppServer } from './app-server.ts';
import { codexThreadConfig, toolInstructions } from './confinement.ts';
import * as messages from './messages.ts';

/** Starts or resumes a confined thread. */
export async function openThread(server: AppServer, spec: SessionSpec, useApiKey: boolean) {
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
  if (!spec.resumeID) {
    const dynamicTools = fileToolSpecs().map((tool) => ({ type: 'function', ...tool }));
    return messages.thread.parse(
      await server.call('thread/start', { ...settings, environments: [], dynamicTools }),
    );
  }
  const resumed = await server
    .call('thread/resume', { ...settings, threadId: spec.resumeID, excludeTurns: true })
    .catch((error: Error) => {
      // Unknown, damaged or held by another process: a new thread is the way on from each.
      throw error instanceof AgentError ? error : new AgentError('session-gone', error.message);
    });
  return messages.thread.parse(resumed);
}
