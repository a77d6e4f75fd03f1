import { create } from 'zustand';
import { applyBuildEvent, type BuildSummary, type TimelineItem } from '../../../core/contract/build.ts';
import { messageOf } from '../../../core/contract/errors.ts';
import type { Task } from '../../../core/contract/plan.ts';
import { api, follow } from '../../connection/index.ts';

interface OpenBuild {
  /** Absent while it loads. */
  build?: BuildSummary;
  timeline: TimelineItem[];
  error?: string;
}

/** Changes at most once a frame. */
export const useOpenBuild = create<OpenBuild>(() => ({ timeline: [] }));

export const stepsOf = (timeline: TimelineItem[]) =>
  timeline.flatMap((item) => ('step' in item ? [item.step] : []));

let stopWatching: (() => void) | undefined;
let latest: OpenBuild = { timeline: [] };
let frame: number | undefined;

function publish() {
  if (frame !== undefined) cancelAnimationFrame(frame);
  frame = undefined;
  useOpenBuild.setState(latest, true);
}

export function openBuild(id: string | undefined): void {
  stopWatching?.();
  stopWatching = undefined;
  latest = { timeline: [] };
  publish();
  if (!id) return;
  stopWatching = follow(
    (signal) => api.builds.watch({ id }, { signal }),
    ({ reset, summary = latest.build, events }) => {
      // Applied at once rather than queued, since a hidden window gets no frames.
      latest = { build: summary, timeline: events.reduce(applyBuildEvent, reset ? [] : latest.timeline) };
      if (reset) publish();
      else frame ??= requestAnimationFrame(publish);
    },
    (error) => {
      latest = { timeline: [], error: messageOf(error) };
      publish();
    },
  );
}

/** The saved plan is shown before this resolves, so that the next edit does not start from the one before. */
export async function saveTasks(id: string, tasks: Task[], previous: Task[]): Promise<void> {
  const build = await api.builds.saveTasks({ id, tasks, previous });
  if (latest.build?.id !== id) return;
  latest = { ...latest, build };
  publish();
}
