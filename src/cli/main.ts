import { type Command, CommanderError, InvalidArgumentError } from 'commander';
import { exitCodes } from './exit-codes.ts';
import { runCommand } from './run-command.ts';

export const collect = (value: string, earlier: string[] = []) => [...earlier, value];

export function wholeNumber(text: string): number {
  if (!/^\s*\d+\s*$/.test(text)) throw new InvalidArgumentError('Give a whole number.');
  return Number(text);
}

export const main = (program: Command) =>
  runCommand(() =>
    // Said outright: in the desktop app's executable, Commander would assume Electron's order of arguments.
    program.parseAsync(process.argv, { from: 'node' }).catch((error) => {
      if (!(error instanceof CommanderError)) throw error;
      process.exitCode = error.exitCode === 0 ? exitCodes.done : exitCodes.badInput;
    }),
  );
