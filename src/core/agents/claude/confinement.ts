import type { Access } from '../session.ts';

/** The arguments that hold Claude to `access` when it runs in the write folder. A resume needs them again. */
export function claudeConfinement({ readFolders, webSearch }: Omit<Access, 'writeFolder'>): string[] {
  const web = webSearch ? ['WebSearch'] : [];
  return [
    '--restricted',
    ...['--tools', ['Read', 'Glob', 'Grep', 'Write', 'Edit', ...web].join(',')],
    // The Edit rule covers Write too. It is relative, so that no character of a path is read as a pattern.
    ...['--allowedTools', ['Edit(./**)', ...web].join(',')],
    ...['--permission-mode', 'dontAsk'],
    '--setting-sources=',
    '--strict-mcp-config',
    '--disable-slash-commands',
    ...readFolders.flatMap((folder) => ['--add-dir', folder]),
  ];
}
