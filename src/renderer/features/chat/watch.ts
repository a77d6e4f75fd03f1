import { applyDebateChange, type DebateView, withPage } from '../../../core/contract/debate-view.ts';
import type { Entry } from '../../../core/contract/entry.ts';
import { api, follow } from '../../connection/index.ts';

/**
 * Follows one debate until the returned function is called. `onView` hears at most once a frame.
 * The first view of a long debate may be `partial`: it has only the last rounds.
 */
export function watchDebate(
  id: string,
  onView: (view: DebateView, partial: boolean) => void,
  onError: (error: unknown) => void,
): () => void {
  let view: DebateView | undefined;
  let partial = false;
  let pages: Entry[] = [];
  let seq = 0;
  let scheduled = false;

  function publish() {
    scheduled = false;
    if (view) onView(view, partial);
  }

  const subscribe = () =>
    follow(
      (signal) => api.debates.watch({ id }, { signal }),
      (message) => {
        if (message.type === 'page') {
          pages = withPage(pages, message.from, message.entries);
          return;
        }
        if (message.type === 'preview') {
          // After a reconnection, what is on screen is worth more.
          if (view) return;
          [view, partial] = [message.view, true];
        } else if (message.type === 'snapshot') {
          view = { ...message.view, entries: withPage(pages, message.from, message.view.entries) };
          [partial, pages, seq] = [false, [], 0];
        } else if (view && message.seq === seq + 1) {
          // Applied at once rather than queued, since a hidden window gets no frames.
          view = applyDebateChange(view, message.change);
          seq = message.seq;
        } else {
          unsubscribe();
          unsubscribe = subscribe();
          return;
        }
        if (!scheduled) requestAnimationFrame(publish);
        scheduled = true;
      },
      (error) => {
        view = undefined;
        onError(error);
      },
    );
  let unsubscribe = subscribe();

  return () => {
    unsubscribe();
    view = undefined;
  };
}
