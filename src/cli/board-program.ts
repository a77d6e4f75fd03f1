// The flags of the board's commands. Each action loads its own code.
import { type Command, InvalidArgumentError, Option } from 'commander';
import { lanes } from '../core/contract/board.ts';
import { collect, wholeNumber } from './main.ts';

export const DATA_DIR = ['--data-dir <dir>', 'the data folder; default: $RIFF_HOME, or ~/.riff'] as const;
export const PROJECT = ['--project <name>', "default: riff.yaml's, or else the active one"] as const;
const JSON_FLAG = ['--json', 'print JSON'] as const;
const PRIORITIES = '0 urgent, 1 high, 2 normal, 3 low';

const list = () => import('./commands/board/list.ts');
const show = () => import('./commands/board/show.ts');
const write = () => import('./commands/board/write.ts');
const decide = () => import('./commands/board/decide.ts');
const agents = () => import('./commands/board/agents.ts');
const projects = () => import('./commands/board/projects.ts');

function count(text: string): number {
  const number = wholeNumber(text);
  if (number < 1 || number > 1e9) throw new InvalidArgumentError('Give a number from 1 to a billion.');
  return number;
}

const boardCommand = (parent: Command, name: string, description: string) =>
  parent
    .command(name)
    .description(description)
    .option(...DATA_DIR);

const withFields = (command: Command, priorityHelp: string) =>
  command
    .option('-d, --description <text>', 'what to do, and how to tell that it is done')
    .option('-p, --priority <0-3>', priorityHelp, wholeNumber)
    .option('-s, --scope <tag>', 'a free tag that agents can filter by')
    .option('--initiative <name>', 'a free tag that groups tasks across projects');

const withFilters = (command: Command) =>
  command
    .option(...PROJECT)
    .addOption(new Option('--all-projects', 'every project that is not archived').conflicts('project'))
    .option('--initiative <name>', "only this initiative's tasks");

function addProjectCommands(parent: Command): void {
  const named = (name: string, description: string) =>
    boardCommand(parent, name, description).argument('<name>', "the project's name");
  named('create', 'make a project, and print its id')
    .option('-d, --description <text>', 'what it is for')
    .option(...JSON_FLAG)
    .action(async (name, flags) => (await projects()).create(name, flags));
  boardCommand(parent, 'list', 'list the projects; * marks the active one')
    .option('--all', 'archived ones too')
    .option(...JSON_FLAG)
    .action(async (flags) => (await projects()).list(flags));
  named('use', 'make a project the active one, for use wherever no riff.yaml names another').action(
    async (name, flags) => (await projects()).use(name, flags),
  );
  boardCommand(parent, 'which', 'print the project that commands use in this folder')
    .option(...JSON_FLAG)
    .action(async (flags) => (await projects()).which(flags));
  named('archive', 'hide a project and close it to new tasks and claims').action(async (name, flags) =>
    (await projects()).setStatus(name, 'archived', flags),
  );
  named('unarchive', 'open an archived project again').action(async (name, flags) =>
    (await projects()).setStatus(name, 'active', flags),
  );
}

export function addBoardCommands(program: Command): void {
  const command = (name: string, description: string) => boardCommand(program, name, description);
  const withTask = (name: string, description: string) =>
    command(name, description).argument('<id>', "the task's id, or the start of it");

  withFields(command('add', 'put a task on the board, and print its id'), `${PRIORITIES}; default: 2`)
    .argument('[title]', 'one line that says what to do')
    .option('--after <id>', 'a task that must be done first; repeatable', collect)
    .addOption(
      new Option('--from <file>', "add a manifest's tasks, such as riff.yaml's; safe to repeat").conflicts([
        'description',
        'priority',
        'scope',
        'initiative',
        'after',
      ]),
    )
    .option(...PROJECT)
    .option(...JSON_FLAG)
    .action(async (title, flags) => (await write()).add(title, flags));
  withFilters(command('list', "list the board's tasks, by priority and then age"))
    .addOption(new Option('-s, --status <status>', 'only these tasks').choices(lanes))
    .option('-l, --limit <n>', 'the most to list; default: 50', count)
    .option(...JSON_FLAG)
    .action(async (flags) => (await list()).printList(flags));
  withFilters(command('board', 'print the tasks, grouped by status'))
    .option('-l, --limit <n>', 'the most of each status; default: 50, and 10 that are done', count)
    .option(...JSON_FLAG)
    .action(async (flags) => (await list()).printBoard(flags));
  withFilters(command('tui', 'watch the board live; changes nothing')).action(async (flags) =>
    (await import('./live-views.ts')).watchBoard(flags),
  );
  withFilters(command('review', 'print the tasks in review, each with its result'))
    .option('-l, --limit <n>', 'the most to print; default: 50', count)
    .option(...JSON_FLAG)
    .action(async (flags) => (await show()).printReviews(flags));
  withTask('show', 'print a task and its history')
    .option(...JSON_FLAG)
    .action(async (id, flags) => (await show()).showTask(id, flags));
  withFields(withTask('edit', "change a task; '' clears its description or a tag"), PRIORITIES)
    .option('-t, --title <title>', 'one line that says what to do')
    .option('--after <id>', 'a task that must be done first; repeatable; replaces the list', (id, earlier) =>
      collect(id, (earlier as string[] | false) || []),
    )
    .option('--no-after', 'wait for no task')
    .option(...JSON_FLAG)
    .action(async (id, flags) => (await write()).edit(id, flags));
  withTask('remove', 'delete a task and its history').action(async (id, flags) =>
    (await write()).remove(id, flags),
  );
  withTask('retry', 'make a failed task available again, or take a claim back').action(async (id, flags) =>
    (await decide()).retry(id, flags),
  );
  withTask('allow', 'read a task that came through the bridge, and let `riff work` run it')
    .option('-y, --yes', 'do not ask')
    .action(async (id, flags) => (await decide()).allow(id, flags));
  withTask('approve', 'accept the result of a task in review').action(async (id, flags) =>
    (await decide()).approve(id, flags),
  );
  withTask('feedback', 'send a task in review back for more work')
    .argument('<message>', 'what to change')
    .action(async (id, message, flags) => (await decide()).feedback(id, message, flags));
  command('agents', "list the board's agents")
    .option(...JSON_FLAG)
    .action(async (flags) => (await agents()).printAgents(flags));
  command('kick', 'remove an agent, and free the tasks that it has in hand')
    .argument('<agent-id>', 'as `riff agents` lists it')
    .action(async (id, flags) => (await agents()).kick(id, flags));
  addProjectCommands(program.command('project').description("make, choose and archive the board's projects"));
  command('import', "add what an old daemon's database holds; safe to repeat")
    .argument('<file>', 'its riff.db, which is left unchanged')
    .option(...JSON_FLAG)
    .action(async (file, flags) => (await import('./commands/board/import.ts')).importFile(file, flags));
}
