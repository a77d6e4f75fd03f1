// The commands that ink draws. They are bundled apart, with a core of their own, so each reports its own errors.
import type { FilterFlags } from './commands/board/filters.ts';
import { runCommand } from './run-command.ts';

export const watchBoard = (flags: FilterFlags) =>
  runCommand(async () => (await import('./commands/board/cockpit.tsx')).showCockpit(flags));

export const watchPlans = () =>
  runCommand(async () => (await import('./commands/build/plan-view.tsx')).showPlanView());
