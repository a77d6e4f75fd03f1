import { type BuildSummary, buildStatusLabels } from '../../../core/contract/build.ts';
import type { DebateSummary } from '../../../core/contract/debate-list.ts';
import { api } from '../../connection/index.ts';
import { useView } from '../../shell/view.ts';
import { selectBuild, useBuilds } from '../builds/store.ts';
import { selectDebate, useDebates } from '../sidebar/store.ts';
import { cameToRest, isRunning, newsOf } from './news.ts';
import { showNotification } from './show-notification.ts';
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
  showNotification(title, body, `${id} ${updatedAt}`, () => selectDebate(id));
}

function notifyOfBuild({ id, title, status, updatedAt }: BuildSummary): void {
  const isWatched =
    useView.getState() === 'builds' && useBuilds.getState().selected?.id === id && document.hasFocus();
  if (Notification.permission !== 'granted' || isWatched || status === 'running' || status === 'stopped')
    return;
  showNotification(title, buildStatusLabels[status], `${id} ${status} ${updatedAt}`, () => selectBuild(id));
}

export function notifyOfEndings(): void {
  if (!('Notification' in window)) return;
  useBuilds.subscribe(({ builds = [], selected }, previous) => {
    const wasRunning = new Set(
      previous.builds?.flatMap(({ id, status }) => (status === 'running' ? id : [])),
    );
    for (const build of builds) if (wasRunning.has(build.id)) notifyOfBuild(build);
    if (selected?.status === 'running' && !wasRunning.has(selected.id)) askForLeave();
  });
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
