import { defaultRoles } from '../../../core/contract/new-debate.ts';
import { installedRuntimes } from '../../../core/debate/templates/seats.ts';
import { riff } from '../../engine.ts';
import { err, out, printJson, shortID } from '../../output/terminal.ts';
import { absolutePath, type BudgetOptions, budgetOf, parseRole, readPrompt } from './arguments.ts';
import { performRun } from './perform.ts';

export interface NewOptions extends BudgetOptions {
  order?: string;
  stopEarly: boolean;
  verdict: boolean;
  promptFile?: string;
  template?: string;
  title?: string;
  role?: string[];
  rounds?: number;
  folder?: string[];
  webSearch?: boolean;
  start: boolean;
  json?: boolean;
}

async function readTemplate(name: string) {
  const { findTemplate } = await import('../../../core/debate/templates/templates.ts');
  return (await findTemplate(riff, name)).debate;
}

export async function newDebate(prompt: string | undefined, options: NewOptions): Promise<void> {
  const template = options.template === undefined ? undefined : await readTemplate(options.template);
  const roles = options.role
    ?.map(parseRole)
    .map((role) => ({ ...role, instructions: role.instructions ?? '' }));
  const place = await riff.debates.create(
    {
      prompt: (await readPrompt(prompt, options.promptFile)) ?? template?.prompt ?? '',
      title: options.title ?? template?.title,
      rounds: options.rounds ?? template?.rounds,
      supportFolders: options.folder?.map(absolutePath) ?? template?.supportFolders,
      webSearch: options.webSearch,
      order: options.order ?? template?.order,
      stopEarly: options.stopEarly,
      verdict: options.verdict,
      budget: budgetOf(options),
      roles: roles ?? template?.roles ?? defaultRoles(await installedRuntimes(riff)),
    },
    options.start,
  );
  if (options.start) return performRun(place, options);
  if (options.json) {
    printJson({ type: 'started', id: place.id, path: place.folder });
    printJson({ type: 'ended', reason: 'created' });
  } else {
    out.line(place.id);
    err.line(err.paint('dim', `Start it: riff debate run ${shortID(place.id)}`));
  }
}
