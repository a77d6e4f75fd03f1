import { create } from 'zustand';
import { applyBuildEvent, type BuildSummary, type TimelineItem } from '../../../core/contract/build.ts';
import { messageOf } from '../../../core/contract/errors.ts';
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
let frame: number | undefined;

export function openBuild(id: string | undefined): void {
  stopWatching?.();
  let latest: OpenBuild = { timeline: [] };

  function publish() {
    if (frame !== undefined) cancelAnimationFrame(frame);
    frame = undefined;
    useOpenBuild.setState(latest, true);
  }

  publish();
  if (!id) return;
  stopWatching = follow(
    (signal) => api.builds.watch({ id }, { signal }),
    ({ reset, summary = latest.build, events }) => {
      // Applied at once rather than queued, since a hidden window gets no frames.
      latest = { build: summary, timeline: events.reduce(applyBuildEvent, reset ? [] : latest.timeline) };
      frame ??= requestAnimationFrame(publish);
    },
    (error) => {
      latest = { timeline: [], error: messageOf(error) };
      publish();
    },
  );
}
