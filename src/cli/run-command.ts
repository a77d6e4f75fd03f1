import { messageOf, RiffError } from '../core/contract/errors.ts';
import { exitCodes } from './exit-codes.ts';
import { err, inert } from './output/terminal.ts';

/** Runs a command, and turns what it throws into a message and an exit code. */
export async function runCommand(command: () => Promise<unknown>): Promise<void> {
  // The app's launcher sets it, and it would turn an Electron browser or editor that we open into Node.
  delete process.env.ELECTRON_RUN_AS_NODE;
  // A reader such as `head` has what it wanted.
  process.stdout.on('error', () => process.exit());
  try {
    await command();
  } catch (error) {
    err.line(`${err.paint('red', 'error:')} ${inert(messageOf(error))}`);
    const isBadInput = error instanceof RiffError && (error.code === 'INVALID' || error.code === 'NOT_FOUND');
    process.exitCode = isBadInput ? exitCodes.badInput : exitCodes.failed;
  }
}
