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

let watching: { id: string; stop(): void } | undefined;
let latest: OpenBuild = { timeline: [] };
let frame: number | undefined;

function publish() {
  if (frame !== undefined) cancelAnimationFrame(frame);
  frame = undefined;
  useOpenBuild.setState(latest, true);
}

/** Resolves once the build is shown as it is now, or is no longer wanted. */
function watch(id: string): Promise<void> {
  watching?.stop();
  return new Promise((shown) => {
    const stop = follow(
      (signal) => api.builds.watch({ id }, { signal }),
      ({ reset, summary = latest.build, events }) => {
        // Applied at once rather than queued, since a hidden window gets no frames.
        latest = { build: summary, timeline: events.reduce(applyBuildEvent, reset ? [] : latest.timeline) };
        if (reset) publish();
        else frame ??= requestAnimationFrame(publish);
        shown();
      },
      (error) => {
        latest = { timeline: [], error: messageOf(error) };
        publish();
        shown();
      },
    );
    watching = {
      id,
      stop() {
        stop();
        shown();
      },
    };
  });
}

export function openBuild(id: string | undefined): void {
  watching?.stop();
  watching = undefined;
  latest = { timeline: [] };
  publish();
  if (id) void watch(id);
}

/** Waits for the saved plan to be shown, so that the next edit does not start from the one before. */
export async function saveTasks(id: string, tasks: Task[], previous: Task[]): Promise<void> {
  await api.builds.saveTasks({ id, tasks, previous });
  if (watching?.id === id) await watch(id);
}
