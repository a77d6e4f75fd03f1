import { Command } from 'commander';
import { version } from '../../package.json';
import { addAgentCommands } from './agent-program.ts';
import { addBoardCommands } from './board-program.ts';
import { addBuildCommands } from './build-program.ts';
import { addDaemonCommands } from './daemon-program.ts';
import { addDebateCommands } from './debate-program.ts';
import { main, wholeNumber } from './main.ts';

const program = new Command('riff')
  .description(
    'AI coding agents argue your question in roles while you watch.\nWith no command, opens the app.',
  )
  .version(version, '-v, --version')
  // Without each command's flags and arguments, which its own help gives, a description fits on its line.
  .configureHelp({ subcommandTerm: (command) => command.name() })
  .exitOverride()
  .showHelpAfterError('Add --help for usage.');

program.commandsGroup('Start here:');
program
  .command('ui')
  .description('serve the app on 127.0.0.1, for a browser')
  .option('--port <n>', 'the port; 0 picks a free one', wholeNumber)
  .option('--no-open', 'only print the address')
  .action(async (options) => (await import('./commands/ui.ts')).serveUi(options));

program
  .command('demo')
  .description('play a scripted debate; needs no CLI or account')
  .option('--json', 'print one JSON event a line')
  .action(async (options) => (await import('./commands/debate/manage.ts')).playDemo(options));

program
  .command('doctor')
  .description('check each agent CLI, and say how to fix what is wrong')
  .option('--json', 'print JSON')
  .action(async (options) => (await import('./commands/doctor.ts')).doctor(options));

addDebateCommands(program.command('debate').description('create, run and read debates'));
addBuildCommands(program.commandsGroup('Builds:'));
addBoardCommands(program.commandsGroup('The board:'));
addAgentCommands(program.commandsGroup('Agents on the board:'));
addDaemonCommands(program.commandsGroup('The board over HTTP:'));

program.commandsGroup('Start here:').helpCommand('help [command]', "a command's arguments and flags");

// Only when bare: with an action of its own, the program would call a mistyped command an excess argument.
if (process.argv.length === 2) program.action(async () => (await import('./commands/app.ts')).openApp());

void main(program);
