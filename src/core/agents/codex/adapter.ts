import type { Adapter, Probe } from '../adapter.ts';
import { AppServer } from './app-server.ts';
import { CodexConnection } from './connection.ts';
import * as messages from './messages.ts';

export const codexAdapter: Adapter = {
  sandbox: "No shell. Riff serves its file tools and holds them to the debate's folders.",

  async connect(cli, spec, useApiKey) {
    return new CodexConnection(new AppServer(cli), spec, useApiKey);
  },

  probe(cli, useApiKey) {
    const server = new AppServer(cli);
    return server.channel.closeAfter(ask(server, useApiKey));
  },
};

async function ask(server: AppServer, useApiKey: boolean): Promise<Probe> {
  const { version, config, billing, hasBillingChoice } = await server.greet(useApiKey);
  const { data } = messages.models.parse(await server.call('model/list', { limit: 200 }));
  const models = data.map(({ model, displayName, isDefault, supportedReasoningEfforts }) => ({
    id: model,
    label: displayName,
    isDefault: config.model ? model === config.model : isDefault,
    reasoningLevels: supportedReasoningEfforts.map(({ reasoningEffort }) => reasoningEffort),
  }));
  return { version, billing, hasBillingChoice, models };
}
