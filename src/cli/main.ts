import { type Command, CommanderError, InvalidArgumentError } from 'commander';
import { messageOf, RiffError } from '../core/contract/errors.ts';
import { exitCodes } from './exit-codes.ts';
import { err, inert } from './output/terminal.ts';

export const collect = (value: string, earlier: string[] = []) => [...earlier, value];

export function wholeNumber(text: string): number {
  if (!/^\s*\d+\s*$/.test(text)) throw new InvalidArgumentError('Give a whole number.');
  return Number(text);
}

/** Runs a program whose commands throw, and turns what they throw into a message and an exit code. */
export async function main(program: Command): Promise<void> {
  // The app's launcher sets it, and it would turn an Electron browser or editor that we open into Node.
  delete process.env.ELECTRON_RUN_AS_NODE;
  // A reader such as `head` has what it wanted.
  process.stdout.on('error', () => process.exit());
  try {
    // Said outright: in the desktop app's executable, Commander would assume Electron's order of arguments.
    await program.parseAsync(process.argv, { from: 'node' });
  } catch (error) {
    if (error instanceof CommanderError) {
      process.exitCode = error.exitCode === 0 ? exitCodes.done : exitCodes.badInput;
      return;
    }
    err.line(`${err.paint('red', 'error:')} ${inert(messageOf(error))}`);
    const isBadInput = error instanceof RiffError && (error.code === 'INVALID' || error.code === 'NOT_FOUND');
    process.exitCode = isBadInput ? exitCodes.badInput : exitCodes.failed;
  }
}
