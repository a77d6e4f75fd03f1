// The flags of `riff run`, `riff plan` and their kin. Each action loads its own code.

import type { Command } from 'commander';
import { PROJECT } from './board-program.ts';
import { collect, wholeNumber } from './main.ts';

const run = () => import('./commands/build/run.ts');
const plan = () => import('./commands/build/plan.ts');
const config = () => import('./commands/build/config.ts');

const CONTEXT_DIR = ['-c, --context-dir <dir>', 'where PLANNER.md, WORKER.md and REVIEWER.md are'] as const;
const JSON_FLAG = ['--json', 'print JSON'] as const;

const IN_PLACE = ['--in-place', 'work in this checkout, not in a worktree'] as const;
export const MAX_ITER = ['--max-iter <n>', 'the most attempts; default: 10', wholeNumber] as const;

export const withLoopFlags = (command: Command) =>
  command
    .option('--worker <runtime[:model]>', 'claude or codex; default: the first that is installed')
    .option('--reviewer <runtime[:model]>', 'default: the other vendor')
    .option('--setup <command>', "runs first, as you and with the network; default: riff.yaml's")
    .option('--check <command>', "must pass before a review; repeatable; default: riff.yaml's", collect)
    .option('--no-verify', "commit without the repository's hooks")
    .option(...CONTEXT_DIR)
    .option('-y, --yes', "ask nothing: accept riff.yaml's commands, and refuse requests to leave the sandbox")
    .option(
      '--dangerously-skip-permissions',
      'run every command without a sandbox or a question; for containers',
    );

export function addBuildCommands(program: Command): void {
  withLoopFlags(
    program
      .command('run')
      .description('plan one task, then build it until a reviewer approves')
      .option('-p, --prompt <text-or-file>', 'the task; default: written in $EDITOR')
      .option('--resume [session]', 'go on with a session; default: the latest unfinished one')
      .option(...MAX_ITER)
      .option(...IN_PLACE)
      .option('--gh', 'keep an issue and a draft pull request on GitHub')
      .option('--issue <n>', 'take the task from this issue', wholeNumber)
      .option('--pr <n>', 'work on this pull request', wholeNumber),
  ).action(async (flags) => (await run()).runCommand(flags));

  program
    .command('sessions')
    .description("list this repository's runs")
    .option(...JSON_FLAG)
    .action(async (flags) => (await run()).printSessions(flags));

  const plans = program.command('plan').description('make and run plans; with no command, opens a live view');
  if (process.argv.length === 3) {
    const isLive = process.stdout.isTTY && process.stdin.isTTY;
    plans.action(async () =>
      isLive ? (await import('./live-views.ts')).watchPlans() : (await plan()).listPlansCommand(),
    );
  }
  plans
    .command('create')
    .description('turn a design or a verdict into tasks')
    .argument('[design]', 'a Markdown file')
    .option('--from-debate <id>', "use this debate's verdict")
    .option('--worker <runtime[:model]>', 'who plans, and later works')
    .option(...CONTEXT_DIR)
    .option('-y, --yes', 'ask nothing')
    .action(async (design, flags) => (await plan()).createPlanCommand(design, flags));
  const withPlan = (name: string, description: string) =>
    plans.command(name).description(description).argument('<plan>', 'its id or name');
  plans
    .command('list')
    .description("list this repository's plans")
    .option(...JSON_FLAG)
    .action(async (flags) => (await plan()).listPlansCommand(flags));
  withPlan('show', 'print a plan')
    .option(...JSON_FLAG)
    .action(async (id, flags) => (await plan()).showPlanCommand(id, flags));
  withLoopFlags(
    withPlan('run', 'run a plan, from its first incomplete task')
      .option('--jobs <n>', 'tasks at a time; default: 1', wholeNumber)
      .option(...IN_PLACE),
  ).action(async (id, flags) => (await plan()).runPlanCommand(id, flags));
  withPlan('send', "put a plan's open tasks on the board; safe to repeat")
    .option(...PROJECT)
    .action(async (id, flags) => (await plan()).sendPlanCommand(id, flags));

  const withBuild = (name: string, description: string) =>
    program
      .command(name)
      .description(description)
      .argument('<build>', 'the id that the run or plan ended with');
  withBuild('merge', 'merge an approved build into your checkout, and remove its worktree').action(
    async (id) => (await run()).mergeCommand(id),
  );
  withBuild('discard', "remove a build's worktrees and branches, after showing what would be lost")
    .option('-y, --yes', 'do not ask')
    .action(async (id, flags) => (await run()).discardCommand(id, flags));

  program
    .command('init')
    .description('write the three role files and, in a repository, riff.yaml; overwrites nothing')
    .option(...CONTEXT_DIR)
    .action(async (flags) => (await config()).init(flags));
  const settings = program.command('config').description('where the role files are');
  settings
    .command('show')
    .description('print the paths in use')
    .option(...JSON_FLAG)
    .action(async (flags) => (await config()).showConfig(flags));
  settings
    .command('set-context-dir')
    .description('keep the role files in this folder')
    .argument('<path>')
    .action(async (path) => (await config()).setContextDir(path));
}
