// Builds as any process sees them: from their files.
import { setTimeout as sleep } from 'node:timers/promises';
import { isDeepStrictEqual } from 'node:util';
import { type BuildMessage, type BuildSummary, buildEventSchema } from '../contract/build.ts';
import { messageOf } from '../contract/errors.ts';
import { listNames } from '../system/files.ts';
import { recordReader } from '../system/jsonl.ts';
import { lockHolder } from '../system/lock.ts';
import { mapInBatches } from '../system/serial.ts';
import { readPlan } from './plan-files.ts';
import { BUILD_LOCK, type BuildRecord, buildsFolder, readRecord, recordPaths } from './record.ts';
import { ASKING } from './timeline.ts';

const isLive = ({ status }: BuildSummary) => status === 'running' || status === 'asking';

export async function summarise(home: string, record: BuildRecord): Promise<BuildSummary> {
  const { id, kind, title, repo, folder, updatedAt, options, workspace } = record;
  const { run } = recordPaths(home, id);
  const names = await listNames(run);
  const running = (await lockHolder(run, BUILD_LOCK, names)) !== undefined;
  const asking = names.some((name) => name.startsWith(ASKING));
  const plan =
    kind === 'plan' && !record.source
      ? await readPlan(folder).then(
          (read) => ({ plan: read }),
          (error) => ({ message: messageOf(error) }),
        )
      : {};
  const place = workspace && !workspace.inPlace ? { branch: workspace.branch, worktree: workspace.path } : {};
  const state = running
    ? { status: asking ? ('asking' as const) : ('running' as const) }
    : { status: record.status, message: record.message };
  return { id, kind, title, repo, folder, updatedAt, options, ...place, ...state, ...plan };
}

export async function listBuilds(home: string): Promise<BuildSummary[]> {
  const ids = (await listNames(buildsFolder(home))).filter((name) => /^[\da-f]{12}$/.test(name));
  const summaries = await mapInBatches(ids, (id) =>
    readRecord(home, id).then(
      (record) => [summarise(home, record)],
      (error): BuildSummary[] =>
        error.code === 'UNREADABLE'
          ? [
              {
                id,
                kind: 'run',
                title: id,
                repo: '',
                folder: '',
                updatedAt: new Date(0).toISOString(),
                options: {},
                status: 'failed',
                message: messageOf(error),
              },
            ]
          : [],
    ),
  );
  return (await Promise.all(summaries.flat())).sort((a, b) => b.updatedAt.localeCompare(a.updatedAt));
}

const pause = (ms: number, signal?: AbortSignal) => sleep(ms, undefined, { signal }).catch(() => {});

/** Polled, since no file event tells of a process that has died. */
export async function* followBuilds(home: string, signal?: AbortSignal): AsyncGenerator<BuildSummary[]> {
  for (
    let shown: BuildSummary[] | undefined;
    !signal?.aborted;
    await pause(shown.some(isLive) ? 300 : 1000, signal)
  ) {
    const builds = await listBuilds(home);
    if (!isDeepStrictEqual(builds, shown)) yield builds;
    shown = builds;
  }
}

export async function* followBuild(
  home: string,
  id: string,
  signal?: AbortSignal,
): AsyncGenerator<BuildMessage> {
  const readEvents = recordReader(recordPaths(home, id).events, buildEventSchema);
  let sent = 0;
  for (let shown: BuildSummary | undefined; !signal?.aborted; await pause(isLive(shown) ? 50 : 250, signal)) {
    const summary = await summarise(home, await readRecord(home, id));
    const { records } = await readEvents(true);
    const changed = !isDeepStrictEqual(summary, shown);
    if (changed || records.length > sent)
      yield { reset: !shown, summary: changed ? summary : undefined, events: records.slice(sent) };
    shown = summary;
    sent = records.length;
  }
}
