import { api, useConnection } from '../connection/index.ts';
import { notifyOfEndings } from '../features/attention/notifications.ts';
import { trackUnread } from '../features/attention/unread.ts';
import { openBuild } from '../features/builds/open-build.ts';
import { followBuilds, useBuilds } from '../features/builds/store.ts';
import { openChat } from '../features/chat/store.ts';
import { checkAgainOnReturn, loadRuntimes } from '../features/runtimes/store.ts';
import { loadSettings } from '../features/settings/store.ts';
import { followDebates, useDebates } from '../features/sidebar/store.ts';
import { reportError } from '../ui/toasts.tsx';
import { joinDesktop } from './desktop.ts';
import { useHost } from './host.ts';

function load(): void {
  api.host.info().then((info) => useHost.setState(info), reportError);
  loadSettings().catch(reportError);
  void loadRuntimes();
}

/** Fills the stores, and again on each new connection, since the core may have restarted. */
export function startSession(): void {
  joinDesktop();
  followDebates();
  followBuilds();
  trackUnread();
  notifyOfEndings();
  checkAgainOnReturn();
  useDebates.subscribe(({ selected }, previous) => {
    // One that could not be read is opened again once it has been mended.
    if (selected?.id !== previous.selected?.id || selected?.readable !== previous.selected?.readable) {
      openChat(selected?.readable ? selected.id : undefined);
    }
  });
  useBuilds.subscribe(({ selected }, previous) => {
    if (selected?.id !== previous.selected?.id) openBuild(selected?.id);
  });

  if (useConnection.getState().status === 'open') load();
  useConnection.subscribe(({ status }, previous) => {
    if (status === 'open' && previous.status !== 'open') load();
  });
}
