// The flags of `riff debate`. Each action loads its own code, so that `--help` and `list` start fast.
import type { Command } from 'commander';
import { collect, wholeNumber } from './main.ts';

const manage = () => import('./commands/debate/manage.ts');

export function addDebateCommands(debate: Command): void {
  const withID = (name: string, description: string) =>
    debate.command(name).description(description).argument('<id>', "the debate's id, or the start of it");
  const running = (command: Command) =>
    command.option('--no-verdict', 'end without a verdict').option('--json', 'print one JSON event a line');

  running(
    debate
      .command('new')
      .description('create a debate and run it')
      .argument('[prompt]', 'the question to debate')
      .option('--prompt-file <file>', 'read the prompt from a file, or from stdin for -')
      .option('--title <title>', 'default: taken from the prompt')
      .option(
        '--role <role>',
        'NAME:RUNTIME[:MODEL][=ROLE PROMPT], once per role; default: an advocate and a critic',
        collect,
      )
      .option('--rounds <n>', 'default: 3', wholeNumber)
      .option('--folder <dir>', 'a folder that the agents may read; repeatable', collect)
      .option('--web-search', 'let the agents search the web')
      .option('--no-start', 'only create it, and print its id'),
  )
    .addHelpText(
      'after',
      `
Examples:
  riff debate new "Queue or cron for exports?" --folder .
  riff debate new --prompt-file question.md --rounds 2 \\
    --role "For:claude:opus=Argue for it" --role "Against:codex=Find what breaks"`,
    )
    .action(async (prompt, options) => (await import('./commands/debate/new.ts')).newDebate(prompt, options));

  running(
    withID('run', 'start a debate, resume it, or add rounds')
      .option('--more <n>', 'add this many rounds', wholeNumber)
      .option('--skip', 'give up the turn that is due'),
  ).action(async (id, options) => (await manage()).runDebate(id, options));

  debate
    .command('list')
    .description('list debates, the latest first')
    .option('--json', 'print JSON')
    .action(async (options) => (await import('./commands/debate/list.ts')).printDebates(options));

  withID('show', 'print a debate')
    .option('--json', 'print JSON')
    .action(async (id, options) => (await import('./commands/debate/show.ts')).showDebate(id, options));

  withID('stop', 'stop a debate, wherever it runs').action(async (id) => (await manage()).stopDebate(id));

  withID('edit', "change a debate's title, roles or folders")
    .option('--title <title>', 'the new title')
    .option(
      '--role <role>',
      'NAME:RUNTIME[:MODEL][=ROLE PROMPT], for the role with that name or seat number',
      collect,
    )
    .option('--folder <dir>', 'replace the support folders; repeatable', collect)
    .option('--no-folders', 'remove all support folders')
    .option('--web-search', 'let the agents search the web')
    .option('--no-web-search', 'turn that off again')
    .action(async (id, options) => (await manage()).editDebate(id, options));

  withID('delete', 'move a debate to the trash').action(async (id) => (await manage()).deleteDebate(id));
}
