// The handshake: a new or loaded session, on the model that was asked for.
import type { ModelChoice } from '../../contract/runtime.ts';
import { requireVersion } from '../adapter.ts';
import { AgentError } from '../agent-error.ts';
import type { SessionSpec } from '../session.ts';
import * as messages from './messages.ts';
import type { Preset } from './preset.ts';
import { Refusal, type Rpc } from './rpc.ts';

export interface OpenedSession {
  id: string;
  model?: string;
  models: ModelChoice[];
}

const optionFor = (session: messages.Session, category: string) =>
  session.configOptions?.find((option) => option.category === category);

function modelsOf(session: messages.Session): Omit<OpenedSession, 'id'> {
  const option = optionFor(session, 'model');
  const model = String(option?.currentValue ?? session.models?.currentModelId ?? '') || undefined;
  const listed =
    option?.options ?? session.models?.availableModels.map(({ modelId, name }) => ({ value: modelId, name }));
  const reasoningLevels = optionFor(session, 'thought_level')?.options.map(({ value }) => value) ?? [];
  const models = (listed ?? []).map(({ value, name }) => ({
    id: value,
    label: name,
    isDefault: value === model,
    // An agent tells them only for the model in use.
    reasoningLevels: value === model ? reasoningLevels : [],
  }));
  return { model, models };
}

const refusedAs = (kind: AgentError['kind']) => (error: unknown) => {
  throw error instanceof Refusal && error.kind !== 'sign-in' ? new AgentError(kind, error.message) : error;
};

export async function openSession(
  rpc: Rpc,
  { resumeID, model, reasoning }: SessionSpec,
  { cwd, toolServer, release }: { cwd: string; toolServer: object; release: Preset['release'] },
): Promise<OpenedSession> {
  const { protocolVersion, agentInfo, agentCapabilities } = await rpc
    .call('initialize', {
      protocolVersion: 1,
      clientInfo: { name: 'riff', version: '1' },
      clientCapabilities: { fs: { readTextFile: true, writeTextFile: true }, terminal: false },
    })
    .then(messages.greeting.parse);
  if (release) requireVersion(release.label, agentInfo?.version ?? '0', release.oldest);
  if (protocolVersion !== 1) throw new Error(`The agent speaks ACP ${protocolVersion}, and Riff speaks 1.`);
  if (resumeID && !agentCapabilities?.loadSession) {
    throw new AgentError('session-gone', 'The agent cannot load an earlier session.');
  }

  const place = { cwd, mcpServers: agentCapabilities?.mcpCapabilities?.http ? [toolServer] : [] };
  let session = messages.session.parse(
    resumeID
      ? await rpc.call('session/load', { ...place, sessionId: resumeID }).catch(refusedAs('session-gone'))
      : await rpc.call('session/new', place),
  );
  const sessionId = resumeID ?? session.sessionId;
  if (!sessionId) throw new Error('The agent opened a session without an id.');
  const choose = (configId: string, value: string) =>
    rpc.call('session/set_config_option', { sessionId, configId, value }).then(messages.session.parse);

  const offered = modelsOf(session);
  if (model && model !== offered.model) {
    const option = optionFor(session, 'model');
    const setModel = () => rpc.call('session/set_model', { sessionId, modelId: model }).then(() => session);
    session = await (option ? choose(option.id, model) : setModel()).catch(refusedAs('unknown-model'));
  }
  const effort = optionFor(session, 'thought_level');
  if (reasoning && effort && effort.currentValue !== reasoning) await choose(effort.id, reasoning);
  return { ...offered, id: sessionId, model: model ?? offered.model };
}
