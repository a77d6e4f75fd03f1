// Codex gets no execution environment, so none of its own tools can touch a file. Riff serves those.
import type { Access } from '../session.ts';

/** Each of these runs programs, reaches other services, or starts work of its own. */
const featuresOff = [
  'apps',
  'browser_use',
  'browser_use_external',
  'computer_use',
  'config_tools',
  'goals',
  'hooks',
  'image_generation',
  'in_app_browser',
  'memories',
  'multi_agent',
  'multi_agent_v2',
  'plugins',
  'remote_plugin',
  'request_permissions_tool',
  'shell_snapshot',
  'shell_tool',
  'skill_mcp_dependency_install',
  'sleep_tool',
  'tool_suggest',
  'unbounded_connection_retries',
  'unified_exec',
  'view_image',
  'workspace_dependencies',
];

/** What the user has set up, which can only be switched off by name. */
export interface Installed {
  mcpServers: string[];
  skillPaths: string[];
}

const off = { enabled: false };

/** The `config` of `thread/start`. Codex forgets it on a resume, so `thread/resume` needs it too. */
export function codexThreadConfig(
  { webSearch }: Pick<Access, 'webSearch'>,
  { mcpServers, skillPaths }: Installed = { mcpServers: [], skillPaths: [] },
) {
  return {
    features: Object.fromEntries(featuresOff.map((feature) => [feature, false])),
    agents: off,
    // `cached` answers from OpenAI's index. `live` could open any URL, with the user's code in its query.
    web_search: webSearch ? 'cached' : 'disabled',
    notify: [],
    // Nested rather than dotted keys, since a server's name may hold a dot.
    mcp_servers: Object.fromEntries(mcpServers.map((name) => [name, off])),
    // `$name` in a prompt would inline that skill's file.
    skills: {
      include_instructions: false,
      bundled: off,
      config: skillPaths.map((path) => ({ path, ...off })),
    },
    tools: { experimental_request_user_input: off },
    project_doc_max_bytes: 0,
    // They would tell the model that it cannot write.
    include_permissions_instructions: false,
  };
}

export const toolInstructions =
  'Your built-in shell and apply_patch do not work here. ' +
  'For files use read_file, list_files, search_files, write_file and edit_file.';
