// The flags of the commands that put agents to work on the board. Each action loads its own code.
import type { Command } from 'commander';

export function addAgentCommands(_program: Command): void {}
