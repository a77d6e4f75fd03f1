// The earlier app's tool for setting debates up as files. Scripts rely on its flags, output and exit codes.
import { Command } from 'commander';
import { version } from '../../package.json';
import { exitCodes } from './exit-codes.ts';
import { collect, main, wholeNumber } from './main.ts';

const commands = () => import('./commands/riffctl.ts');

const program = new Command('riffctl')
  .description('Set up a Riff debate as plain files, then publish it to the app.')
  .version(version, '-v, --version')
  .exitOverride()
  .showHelpAfterError('Add --help for usage.')
  .addHelpText(
    'after',
    `
Examples:
  riffctl create export-queue 2 --prompt "Queue or cron for exports?" --folder .
  riffctl create launch --template pre-mortem --prompt-file plan.md
  riffctl publish export-queue
  riffctl template create my-review 3

For an AI agent setting up a debate:
  1. Run \`riffctl create NAME ROLES\`. It prints the files that it made.
  2. In riff.yaml, write the prompt: the question, its constraints, and what is to be decided.
  3. Set rounds there, and list the support_folders that the debaters may read.
  4. In each role file, set name and runtime, and replace the placeholder in role_prompt.
  5. Run \`riffctl publish NAME\`. An error names the file, line and key to mend.
  6. Tell the user its id. It costs nothing until they start it, in the app or with \`riff debate run ID\`.`,
  );

const ROOT_HELP = "Riff's folder; default: RIFF_HOME, or ~/.riff";

const creating = (parent: Command, what: string) =>
  parent
    .command('create')
    .description(`make a ${what}, to fill in with an editor`)
    .argument('<name>', `names the ${what}'s folder`)
    .argument('[roles]', 'how many roles; default: 1', wholeNumber)
    .option('--root <dir>', ROOT_HELP)
    .option('--force', `replace a ${what} of that name`);

creating(program, 'draft')
  .option('--title <title>', 'default: taken from the name')
  .option('--prompt <text>', 'the question to debate')
  .option('--prompt-file <file>', 'read the prompt from a file, or from stdin for -')
  .option('--roles <n>', 'the same as [roles]', wholeNumber)
  .option('-r, --rounds <n>', "default: the template's, or 10", wholeNumber)
  .option('--support-folder <dir>', 'a folder that the agents may read; repeatable', collect)
  .option('--folder <dir>', 'the same as --support-folder')
  .option('--template <name>', 'start from a template; `riff debate templates` lists them')
  .on('option:folder', function (this: Command, folder: string) {
    this.setOptionValue('supportFolder', collect(folder, this.getOptionValue('supportFolder')));
  })
  .action(async (name, roles, options) => (await commands()).create(name, roles, options));

program
  .command('publish')
  .description('turn a draft into a debate that is ready to start')
  .argument('<draft>', 'its name, or a path that starts with /, ~/ or .')
  .option('--root <dir>', ROOT_HELP)
  .action(async (draft, options) => (await commands()).publish(draft, options));

creating(program.command('template').description('make templates'), 'template')
  .option('-r, --roles <n>', 'the same as [roles]', wholeNumber)
  .action(async (name, roles, options) => (await commands()).createBlankTemplate(name, roles, options));

if (process.argv.length === 2) program.outputHelp();
else
  void main(program).then(() => {
    if (process.exitCode) process.exitCode = exitCodes.failed;
  });
