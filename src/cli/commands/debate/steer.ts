import { riff } from '../../engine.ts';
import { err, out, printJson, shortID } from '../../output/terminal.ts';
import { type PerformOptions, perform, printBilling, runOptionsOf } from './perform.ts';

export async function sayToDebate(
  id: string,
  text: string,
  options: PerformOptions & { interrupt?: boolean },
): Promise<void> {
  const place = await riff.debates.find(id);
  if ((await riff.debates.read(place)).state.phase === 'finished') await printBilling(place, options);
  const ran = await perform(place, options, () =>
    riff.debates.say(place, text, options.interrupt, runOptionsOf(options)),
  );
  if (ran) return;
  if (options.json) return printJson({ type: 'queued', id: place.id });
  const { phase } = (await riff.debates.read(place)).state;
  err.line(
    phase === 'running'
      ? 'Queued for the next turn.'
      : `Queued. To go on: riff debate run ${shortID(place.id)}`,
  );
}

export async function pauseDebate(id: string): Promise<void> {
  const running = await riff.debates.runs.request(await riff.debates.find(id), 'pause');
  err.line(running ? 'It will pause after this turn.' : 'That debate is not running.');
}

export async function judgeDebate(id: string, options: PerformOptions): Promise<void> {
  const place = await riff.debates.find(id);
  await printBilling(place, options);
  const ran = await perform(place, { ...options, judgeOnly: true }, () => riff.debates.judge(place));
  if (!ran) err.line('It is running. It will pause after this turn and give the verdict there.');
}

export async function forkDebate(id: string, { at, json }: { at?: number; json?: boolean }): Promise<void> {
  const fork = await riff.debates.fork(await riff.debates.find(id), at);
  if (json) return printJson({ id: fork.id, path: fork.folder });
  out.line(fork.id);
  err.line(err.paint('dim', `Start it: riff debate run ${shortID(fork.id)}`));
}
