import { RiffError } from '../../../core/contract/errors.ts';
import { riff } from '../../engine.ts';
import { err, shortID } from '../../output/terminal.ts';
import { absolutePath, type BudgetOptions, budgetOf, parseRole } from './arguments.ts';
import { type PerformOptions, performRun } from './perform.ts';

export async function runDebate(id: string, options: PerformOptions): Promise<void> {
  await performRun(await riff.debates.find(id), options);
}

export async function playDemo(options: PerformOptions): Promise<void> {
  err.line(err.paint('yellow', 'This demo is scripted: no model is called, and its figures are made up.\n'));
  await performRun(await riff.debates.createDemo(), options);
}

export async function stopDebate(id: string): Promise<void> {
  const place = await riff.debates.find(id);
  const wasRunning = await riff.debates.runs.stop(place);
  err.line(
    wasRunning ? `Stopped. Go on: riff debate run ${shortID(place.id)}` : 'That debate is not running.',
  );
}

export async function deleteDebate(id: string): Promise<void> {
  const place = await riff.debates.find(id);
  await riff.debates.remove(place);
  err.line(`Moved ${shortID(place.id)} to the trash.`);
}

export interface EditOptions extends BudgetOptions {
  stopEarly?: boolean;
  title?: string;
  role?: string[];
  folder?: string[];
  folders: boolean;
  webSearch?: boolean;
}

export async function editDebate(id: string, options: EditOptions): Promise<void> {
  const place = await riff.debates.find(id);
  const { agents } = (await riff.debates.read(place)).conversation;
  const roles = (options.role ?? []).map(parseRole).map(({ name, ...role }) => {
    const wanted = name.trim().toLowerCase();
    const named = agents.filter(
      (agent, seat) => agent.name.toLowerCase() === wanted || `${seat + 1}` === wanted,
    );
    if (named[0] && named.length === 1) return { agentID: named[0].id, role };
    const seats = agents.map((agent, seat) => `${seat + 1} ${agent.name}`).join(', ');
    throw new RiffError(
      'INVALID',
      `“${name}” is not one role of this debate. Use a name or a seat's number: ${seats}.`,
    );
  });
  const supportFolders = options.folder?.map(absolutePath) ?? (options.folders ? undefined : []);
  const setup = {
    title: options.title,
    supportFolders,
    webSearch: options.webSearch,
    stopEarly: options.stopEarly,
    budget: budgetOf(options),
  };
  if (roles.length === 0 && Object.values(setup).every((value) => value === undefined)) {
    throw new RiffError('INVALID', 'Nothing to change. See `riff debate edit --help`.');
  }
  await riff.debates.update(place, setup, roles);
  err.line(`Changed ${shortID(place.id)}.`);
}
