// The flags of the commands that put agents to work on the board. Each action loads its own code.
import { Argument, type Command } from 'commander';
import { DATA_DIR, PROJECT } from './board-program.ts';
import { MAX_ITER, withLoopFlags } from './build-program.ts';

export function addAgentCommands(program: Command): void {
  withLoopFlags(
    program
      .command('work')
      .description("build the board's ready tasks in this repository, and submit each diff")
      .option('--once', 'end when no task is ready, rather than wait')
      .option(...PROJECT)
      .option('--initiative <name>', 'take only these tasks')
      .option(...MAX_ITER),
  )
    .option(...DATA_DIR)
    .action(async (flags) => {
      // Its builds belong with that board, and the engine reads this as it loads.
      if (flags.dataDir) process.env.RIFF_HOME = flags.dataDir;
      await (await import('./commands/agent/work.ts')).workCommand(flags);
    });

  program
    .command('setup')
    .description('let your own agent CLIs work from the board; safe to repeat')
    .addArgument(
      new Argument('[cli...]', 'default: all that are installed').choices(['claude', 'codex', 'copilot']),
    )
    .option('--remove', 'undo it')
    .option(...DATA_DIR)
    .action(async (clis, flags) => (await import('./commands/agent/setup.ts')).setupCommand(clis, flags));

  program
    .command('mcp')
    .description('serve the board over MCP on stdio; `riff setup` registers this')
    .option(...DATA_DIR)
    .action(async (flags) => (await import('./commands/agent/mcp.ts')).mcpCommand(flags));
}
