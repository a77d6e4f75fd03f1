// The flags of the board's commands. Each action loads its own code.
import type { Command } from 'commander';

export const DATA_DIR = ['--data-dir <dir>', 'the data folder; default: $RIFF_HOME, or ~/.riff'] as const;
export const PROJECT = ['--project <name>', "default: riff.yaml's, or else the active one"] as const;

export function addBoardCommands(_program: Command): void {}
