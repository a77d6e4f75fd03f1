import type { DebateSummary } from '../../../core/contract/debate-list.ts';
import { desktop } from '../../connection/desktop.ts';
import { api } from '../../connection/index.ts';
import { selectDebate, useDebates } from '../sidebar/store.ts';
import { cameToRest, isRunning, newsOf } from './news.ts';
import { isOnScreen } from './unread.ts';

let hasAsked = false;

/** A browser takes the question only just after a click or a key. The desktop app has leave already. */
function askForLeave(): void {
  if (hasAsked || Notification.permission !== 'default' || !navigator.userActivation.isActive) return;
  hasAsked = true;
  void Notification.requestPermission();
}

/** The list does not say whether a judge failed or was stopped; the debate's own snapshot does. */
async function fetchNews({ id, updatedAt }: DebateSummary): Promise<string | undefined> {
  for await (const message of await api.debates.watch({ id }))
    if (message.type === 'snapshot') return newsOf(message.view, updatedAt);
  return undefined;
}

async function notify(debate: DebateSummary): Promise<void> {
  const { id, title, updatedAt } = debate;
  if (Notification.permission !== 'granted' || (isOnScreen(id) && document.hasFocus())) return;
  const body = await fetchNews(debate);
  if (!body) return;
  // By the tag, several tabs show one notification between them.
  const notification = new Notification(title, { body, tag: `${id} ${updatedAt}` });
  notification.addEventListener('click', () => {
    if (desktop) desktop.showWindow();
    else window.focus();
    selectDebate(id);
    notification.close();
  });
}

export function notifyOfEndings(): void {
  if (!('Notification' in window)) return;
  useDebates.subscribe(({ debates = [], selected }, previous) => {
    const before = new Map(previous.debates?.map((debate) => [debate.id, debate]));
    for (const debate of debates) {
      if (cameToRest(before.get(debate.id), debate)) notify(debate).catch(console.error);
    }
    // The user has just started this debate, or opened it to watch.
    const wasWatching = selected?.id === previous.selected?.id && isRunning(previous.selected);
    if (isRunning(selected) && !wasWatching) askForLeave();
  });
}
