// Builds as any process sees them: from their files.
import { watch } from 'node:fs';
import { mkdir } from 'node:fs/promises';
import { setTimeout as sleep } from 'node:timers/promises';
import { isDeepStrictEqual } from 'node:util';
import { type BuildMessage, type BuildSummary, buildEventSchema } from '../contract/build.ts';
import { messageOf } from '../contract/errors.ts';
import { listNames, PRIVATE_FOLDER } from '../system/files.ts';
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

/** A running build is polled, since no file event tells of a process that has died. */
const RUNNING_MS = { list: 300, build: 50 };
/** Nor does one tell of a plan that is edited by hand. */
const RESTING_MS = { list: 60_000, build: 1000 };

/** Yields at once, and then whenever a build is saved or `waitMs()` has passed: true if one was saved. */
async function* looks(home: string, waitMs: () => number, signal?: AbortSignal): AsyncGenerator<boolean> {
  await mkdir(buildsFolder(home), { recursive: true, mode: PRIVATE_FOLDER });
  let saved = new AbortController();
  const watcher = watch(buildsFolder(home), () => saved.abort()).on('error', () => {});
  const stop = () => saved.abort();
  signal?.addEventListener('abort', stop);
  try {
    for (let wasSaved = true; !signal?.aborted; ) {
      yield wasSaved;
      wasSaved = await sleep(waitMs(), false, { signal: saved.signal }).catch(() => true);
      saved = new AbortController();
    }
  } finally {
    signal?.removeEventListener('abort', stop);
    watcher.close();
  }
}

export async function* followBuilds(home: string, signal?: AbortSignal): AsyncGenerator<BuildSummary[]> {
  let shown: BuildSummary[] | undefined;
  const again = async (build: BuildSummary) =>
    isLive(build) ? summarise(home, await readRecord(home, build.id)) : build;
  for await (const wasSaved of looks(
    home,
    () => (shown?.some(isLive) ? RUNNING_MS : RESTING_MS).list,
    signal,
  )) {
    const builds = await (!wasSaved && shown?.some(isLive)
      ? Promise.all(shown.map(again)).catch(() => listBuilds(home))
      : listBuilds(home));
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
  let shown: BuildSummary | undefined;
  for await (const _ of looks(home, () => (shown && isLive(shown) ? RUNNING_MS : RESTING_MS).build, signal)) {
    const summary = await summarise(home, await readRecord(home, id));
    const { records } = await readEvents(true);
    const changed = !isDeepStrictEqual(summary, shown);
    if (changed || records.length > sent)
      yield { reset: !shown, summary: changed ? summary : undefined, events: records.slice(sent) };
    shown = summary;
    sent = records.length;
  }
}
