import { openBoard } from '../../../core/board/open.ts';
import { messageOf } from '../../../core/contract/errors.ts';
import { serveMcp } from '../../../server/mcp/server.ts';
import { stopRequested } from '../../desktop.ts';
import { err, inertLine } from '../../output/terminal.ts';
import { type BoardFlags, homeOf } from '../board/with-board.ts';

export async function mcpCommand(flags: BoardFlags): Promise<void> {
  // Not `withBoard`, which would spend the user's notices on a stream that nobody reads.
  const store = await openBoard(homeOf(flags));
  // How the earlier daemon's MCP server was told of its database.
  const old = process.env.RIFF_DB;
  if (old) {
    const { importOldBoard } = await import('../../../core/board/old/import.ts');
    await importOldBoard(store, old).catch((error) => err.line(`RIFF_DB: ${inertLine(messageOf(error))}`));
  }
  await serveMcp(store, process.cwd(), stopRequested()).finally(() => store.close());
}
