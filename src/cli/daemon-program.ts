// The flags of the daemon's and the bridge's commands. Each action loads its own code.
import type { Command } from 'commander';

export function addDaemonCommands(_program: Command): void {}
