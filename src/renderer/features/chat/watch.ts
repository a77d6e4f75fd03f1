import { applyDebateChange, type DebateView } from '../../../core/contract/debate-view.ts';
import { api, follow } from '../../connection/index.ts';

/** Follows one debate until the returned function is called. `onView` hears at most once a frame. */
export function watchDebate(
  id: string,
  onView: (view: DebateView) => void,
  onError: (error: unknown) => void,
): () => void {
  let view: DebateView | undefined;
  let seq = 0;
  let scheduled = false;

  function publish() {
    scheduled = false;
    if (view) onView(view);
  }

  const subscribe = () =>
    follow(
      (signal) => api.debates.watch({ id }, { signal }),
      (message) => {
        if (message.type === 'snapshot') {
          view = message.view;
          seq = 0;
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
