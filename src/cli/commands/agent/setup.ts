import {
  type McpClient,
  mcpClients,
  type Registration,
  registerServer,
} from '../../../core/agents/register-server.ts';
import { messageOf, RiffError } from '../../../core/contract/errors.ts';
import { runtimeLabels } from '../../../core/contract/runtime.ts';
import { ownCommand } from '../../desktop.ts';
import { riff } from '../../engine.ts';
import { exitCodes } from '../../exit-codes.ts';
import { err, inertLine, out } from '../../output/terminal.ts';
import { type BoardFlags, homeOf } from '../board/with-board.ts';

const outcomes: Record<Registration, string> = {
  added: 'registered',
  updated: 'updated to this copy of Riff',
  unchanged: 'already registered',
  removed: 'removed',
  absent: 'was not registered',
};

export async function setupCommand(
  named: McpClient[],
  flags: BoardFlags & { remove?: boolean },
): Promise<void> {
  // The folder is spelt out because Codex starts its servers with few of the user's variables.
  const { file, args, env } = ownCommand(['mcp', '--data-dir', homeOf(flags)]);
  const server = flags.remove ? undefined : { command: file, args, env };
  const lines = await Promise.all(
    (named.length > 0 ? [...new Set(named)] : mcpClients).map(async (client) => {
      const cli = await riff.runtimes.locate(client);
      const outcome = !cli
        ? { text: 'not installed', failed: named.length > 0 }
        : await registerServer(client, cli, 'riff', server).then(
            (done) => ({ text: outcomes[done], failed: false }),
            (error) => ({ text: inertLine(messageOf(error)), failed: true }),
          );
      return { ...outcome, label: runtimeLabels[client], installed: cli !== undefined };
    }),
  );
  if (named.length === 0 && !lines.some(({ installed }) => installed))
    throw new RiffError(
      'CONFLICT',
      'None of Claude Code, Codex and Copilot is installed. `riff doctor` says how to get them.',
    );
  for (const { label, text, failed, installed } of lines)
    out.line(
      `${failed ? out.paint('red', '✗') : installed ? out.paint('green', '✓') : '·'} ${label}: ${text}`,
    );
  if (lines.some(({ failed }) => failed)) process.exitCode = exitCodes.failed;
  else if (server) err.line('\nStart a new session, and tell it: “Take the next task from the Riff board.”');
}
