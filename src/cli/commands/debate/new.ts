import { defaultRoles } from '../../../core/contract/new-debate.ts';
import { mainRuntimes } from '../../../core/contract/runtime.ts';
import { riff } from '../../engine.ts';
import { err, out, printJson, shortID } from '../../output/terminal.ts';
import { absolutePath, type BudgetOptions, budgetOf, parseRole, readPrompt } from './arguments.ts';
import { performRun } from './perform.ts';

export interface NewOptions extends BudgetOptions {
  order?: string;
  stopEarly: boolean;
  verdict: boolean;
  promptFile?: string;
  title?: string;
  role?: string[];
  rounds?: number;
  folder?: string[];
  webSearch?: boolean;
  start: boolean;
  json?: boolean;
}

async function installedRuntimes() {
  const paths = await Promise.all(mainRuntimes.map((runtime) => riff.runtimes.locate(runtime)));
  return mainRuntimes.filter((_, index) => paths[index]);
}

export async function newDebate(prompt: string | undefined, options: NewOptions): Promise<void> {
  const roles = options.role
    ?.map(parseRole)
    .map((role) => ({ ...role, instructions: role.instructions ?? '' }));
  const place = await riff.debates.create(
    {
      prompt: (await readPrompt(prompt, options.promptFile)) ?? '',
      title: options.title,
      rounds: options.rounds,
      supportFolders: options.folder?.map(absolutePath),
      webSearch: options.webSearch,
      order: options.order,
      stopEarly: options.stopEarly,
      verdict: options.verdict,
      budget: budgetOf(options),
      roles: roles ?? defaultRoles(await installedRuntimes()),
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
