import { SERVER_NAME } from '../file-tools/mcp.ts';
import { RUN_COMMAND } from '../file-tools/tools.ts';
import type { Access } from '../session.ts';

export const SERVED_PREFIX = `mcp__${SERVER_NAME}__`;

/** The arguments that hold Claude to `access` when it runs in the write folder. A resume needs them again. */
export function claudeConfinement({
  readFolders,
  webSearch,
  runCommand,
}: Omit<Access, 'writeFolder'>): string[] {
  const web = webSearch ? ['WebSearch'] : [];
  const shell = runCommand ? [`${SERVED_PREFIX}${RUN_COMMAND}`] : [];
  // An `sdk` server is one that Claude reaches through our own channel.
  const server = { mcpServers: { [SERVER_NAME]: { type: 'sdk', name: SERVER_NAME } } };
  return [
    '--restricted',
    ...['--tools', ['Read', 'Glob', 'Grep', 'Write', 'Edit', ...web].join(',')],
    // The Edit rule covers Write too. It is relative, so that no character of a path is read as a pattern.
    ...['--allowedTools', ['Edit(./**)', ...web, ...shell].join(',')],
    ...(runCommand
      ? ['--mcp-config', JSON.stringify(server), '--disallowedTools', 'Edit(./.riff/**),Edit(./.rafa/**)']
      : []),
    ...['--permission-mode', 'dontAsk'],
    '--setting-sources=',
    '--strict-mcp-config',
    '--disable-slash-commands',
    ...readFolders.flatMap((folder) => ['--add-dir', folder]),
  ];
}
