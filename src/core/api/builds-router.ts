// The builds' half of the router.
import { existsSync } from 'node:fs';
import { newRun } from '../builds/create.ts';
import { followBuild, followBuilds, summarise } from '../builds/follow.ts';
import { diffOf, lossesOf } from '../builds/outcome.ts';
import { type BuildRecord, readRecord } from '../builds/record.ts';
import type { BuildOptions } from '../contract/build.ts';
import { planFromDebate } from './plan-from-debate.ts';
import type { Riff } from './riff.ts';
import { os as root, withRpcErrors } from './rpc-errors.ts';

export function buildsRouter(riff: Riff) {
  const os = root.builds;
  const { home, env, host, builds } = riff;
  const start = async (record: BuildRecord | string, options: BuildOptions = {}) => {
    await builds.start(record, options, { attended: true });
    return { id: typeof record === 'string' ? record : record.id };
  };
  const inRepo = async <T>(
    id: string,
    read: (record: BuildRecord, repo: { cwd: string; env: typeof env }) => Promise<T>,
  ) => {
    const record = await readRecord(home, id);
    return read(record, { cwd: record.repo, env });
  };
  return {
    watchList: os.watchList.handler(({ signal }) => withRpcErrors(followBuilds(home, signal))),
    watch: os.watch.handler(({ input, signal }) => withRpcErrors(followBuild(home, input.id, signal))),
    create: os.create.handler(async ({ input: { repo, task, options } }) =>
      start(await newRun(await builds.prepare(repo, options), task), options),
    ),
    planFromDebate: os.planFromDebate.handler(async ({ input }) =>
      start(await planFromDebate(riff, input.debateID, await builds.prepare(input.repo, {}))),
    ),
    saveTasks: os.saveTasks.handler(async ({ input }) => {
      await builds.saveTasks(input.id, input.tasks, input.previous);
      return summarise(home, await readRecord(home, input.id));
    }),
    run: os.run.handler(({ input }) => start(input.id, input.options)),
    stop: os.stop.handler(({ input }) => builds.stop(input.id)),
    answer: os.answer.handler(({ input }) => builds.answer(input.id, input.questionID, input.answer)),
    diff: os.diff.handler(({ input }) => inRepo(input.id, diffOf)),
    merge: os.merge.handler(({ input }) => builds.merge(input.id)),
    losses: os.losses.handler(({ input }) => inRepo(input.id, lossesOf)),
    discard: os.discard.handler(({ input }) => builds.discard(input.id, input.seen)),
    reveal: os.reveal.handler(async ({ input }) => {
      const { workspace, folder } = await readRecord(home, input.id);
      await host.reveal(workspace && existsSync(workspace.path) ? workspace.path : folder);
    }),
  };
}
