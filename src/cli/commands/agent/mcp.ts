import { serveMcp } from '../../../server/mcp/server.ts';
import { stopRequested } from '../../desktop.ts';
import { type BoardFlags, withBoard } from '../board/with-board.ts';

export const mcpCommand = (flags: BoardFlags) =>
  withBoard(flags, async (store) => {
    await serveMcp(store, process.cwd(), stopRequested());
  });
