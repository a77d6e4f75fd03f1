// The flags of `riff debate`. Each action loads its own code, so that `--help` and `list` start fast.
import type { Command } from 'commander';
import { collect, wholeNumber } from './main.ts';

const manage = () => import('./commands/debate/manage.ts');

const steer = () => import('./commands/debate/steer.ts');

const templates = () => import('./commands/debate/templates.ts');

const BUDGET_HELP = 'pause at this reported cost or number of tokens: 2.50usd, 200k';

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
      .option(
        '--template <name>',
        'take the roles, rounds and order from a template; other flags override it',
      )
      .option('--title <title>', 'default: taken from the prompt')
      .option(
        '--role <role>',
        'NAME:RUNTIME[:MODEL][=ROLE PROMPT], once per role; default: an advocate and a critic',
        collect,
      )
      .option('--rounds <n>', 'default: 3', wholeNumber)
      .option('--folder <dir>', 'a folder that the agents may read; repeatable', collect)
      .option('--web-search', 'let the agents search the web')
      .option('--order <order>', 'round-robin (the default), blind-opening or all-at-once')
      .option('--no-stop-early', 'play every round, even when nobody moves')
      .option('--budget <amount>', BUDGET_HELP)
      .option('--no-start', 'only create it, and print its id'),
  )
    .addHelpText(
      'after',
      `
Examples:
  riff debate new "Queue or cron for exports?" --folder .
  riff debate new --template pre-mortem --prompt-file plan.md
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

  running(
    withID('say', 'send a message; it starts one more round if the debate is over')
      .argument('<text>', 'for every role, or for one if it starts with @Role')
      .option('--interrupt', 'cut the turn in flight short'),
  ).action(async (id, text, options) => (await steer()).sayToDebate(id, text, options));

  withID('pause', 'stop a debate after the turn in flight').action(async (id) =>
    (await steer()).pauseDebate(id),
  );

  withID('verdict', 'ask the judge now, or again')
    .option('--json', 'print one JSON event a line')
    .action(async (id, options) => (await steer()).judgeDebate(id, options));

  withID('fork', "copy a debate's set-up, and print the copy's id")
    .option('--at <turn>', 'also keep the turns up to this one', wholeNumber)
    .option('--json', 'print JSON')
    .action(async (id, options) => (await steer()).forkDebate(id, options));

  withID('stop', 'stop a debate, wherever it runs').action(async (id) => (await manage()).stopDebate(id));

  withID('edit', "change a debate's title, roles, folders or budget")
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
    .option('--stop-early', 'end when a round moves nobody and adds nothing')
    .option('--no-stop-early', 'play every round')
    .option('--budget <amount>', BUDGET_HELP)
    .option('--no-budget', 'remove the budget')
    .action(async (id, options) => (await manage()).editDebate(id, options));

  debate
    .command('search')
    .description('find words in questions, turns, verdicts and artifacts')
    .argument('<words...>', 'all must be there, in any order and letter case')
    .option('--limit <n>', 'default: 50', wholeNumber)
    .option('--json', 'print JSON')
    .action(async (words, options) =>
      (await import('./commands/debate/search.ts')).searchDebates(words, options),
    );

  withID('export', 'print a debate as a document to share')
    .option('--format <format>', "md, html or json; default: from the output file's name, or md")
    .option('-o, --output <file>', 'write to this file')
    .action(async (id, options) =>
      (await import('./commands/debate/export.ts')).exportToTerminal(id, options),
    );

  debate
    .command('templates')
    .description('list templates and drafts')
    .option('--json', 'print JSON')
    .action(async (options) => (await templates()).printTemplates(options));

  withID('save-template', "save a debate's prompt, roles, rounds and order as a template")
    .argument('<name>', "the template's name")
    .option('--force', 'replace a template of that name')
    .action(async (id, name, options) => (await templates()).saveDebateAsTemplate(id, name, options));

  withID('delete', 'move a debate to the trash').action(async (id) => (await manage()).deleteDebate(id));
}
