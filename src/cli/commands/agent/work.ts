import { type WorkNews, workBoard } from '../../../core/api/board-worker.ts';
import { countHeld } from '../../../core/board/queries.ts';
import { buildStatusLabels } from '../../../core/contract/build.ts';
import { plural } from '../../../core/contract/format.ts';
import { riff } from '../../engine.ts';
import { exitCodes } from '../../exit-codes.ts';
import { err, inert, inertLine, out } from '../../output/terminal.ts';
import { type BoardFlags, projectOf, withBoard } from '../board/with-board.ts';
import { type BuildFlags, mannerOf, optionsOf } from '../build/perform.ts';
import { stopOnSignals } from '../debate/perform.ts';

type WorkFlags = BuildFlags & BoardFlags & { once?: boolean; initiative?: string };

function print(news: Exclude<WorkNews, { type: 'idle' }>): void {
  const { id, title } = news.task;
  if (news.type === 'began') out.line(`\n${out.paint('bold', inertLine(title))}  ${out.paint('dim', id)}`);
  if (news.type === 'waiting') err.line('Its build is running elsewhere. Waiting for that to end.');
  if (news.type === 'edited')
    err.line(err.paint('yellow', 'The task was edited, so its build has stopped. Its work is kept.'));
  if (news.type === 'lost')
    err.line(
      err.paint(
        'yellow',
        'The task was taken away, so its build has stopped. This worker leaves it until it changes.',
      ),
    );
  if (news.type === 'failed')
    err.line(`${err.paint('red', 'Failed.')} ${inert(news.message ?? '')}\nTry again: riff retry ${id}`);
  if (news.type === 'submitted')
    err.line(`${err.paint('green', 'In review.')} Read it with \`riff review\`, or on the Board.`);
}

export async function workCommand(flags: WorkFlags): Promise<void> {
  const options = optionsOf(flags);
  const repo = await riff.builds.prepare(process.cwd(), options);
  const stopper = new AbortController();
  stopOnSignals(() => stopper.abort());
  await withBoard(flags, async (store) => {
    const project = await projectOf(store, flags);
    const sayHeld = () => {
      const held = countHeld(store, project.id);
      if (held)
        err.line(
          `Left for you to read first: ${plural(held, 'task')} from outside. \`riff allow ID\` lets one run.`,
        );
    };
    err.line(`Working on the tasks of “${inertLine(project.name)}” in ${inertLine(repo)}.`);
    const halted = await workBoard(riff, {
      store,
      repo,
      options,
      projectID: project.id,
      initiative: flags.initiative,
      agentID: `riff-work-${process.pid}`,
      once: flags.once === true,
      signal: stopper.signal,
      manner: (buildID) => mannerOf(flags, buildID),
      tell(news) {
        if (news.type === 'failed') process.exitCode = exitCodes.failed;
        if (news.type !== 'idle') return print(news);
        err.line('\nWaiting for a task, or for feedback. Ctrl+C stops.');
        sayHeld();
      },
    });
    if (halted) {
      err.line(
        `\n${err.paint('yellow', `${buildStatusLabels[halted.status]}.`)} ${inert(halted.message ?? '')}`,
      );
      err.line('The task is available again, and its work is kept. Go on: riff work');
    } else if (!stopper.signal.aborted) {
      err.line('\nNo task is ready.');
      sayHeld();
    }
    if (halted || stopper.signal.aborted)
      process.exitCode = halted?.status === 'paused' ? exitCodes.paused : exitCodes.interrupted;
  });
}
