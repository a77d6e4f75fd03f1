import { Group, Panel, Separator, useDefaultLayout } from 'react-resizable-panels';
import { ArtifactsPane } from '../features/artifacts/artifacts-pane.tsx';
import { toggleArtifacts, useArtifacts } from '../features/artifacts/store.ts';
import { BoardPane } from '../features/board/lazy.tsx';
import { BuildPane } from '../features/builds/build-pane.tsx';
import { ReviewPane } from '../features/builds/review-pane.tsx';
import { useBuilds } from '../features/builds/store.ts';
import { ChatPane } from '../features/chat/chat-pane.tsx';
import { Sidebar } from '../features/sidebar/sidebar.tsx';
import { useDebates } from '../features/sidebar/store.ts';
import { playDemo } from '../features/welcome/demo.tsx';
import { Welcome } from '../features/welcome/welcome.tsx';
import { useCommand } from '../ui/shortcuts.ts';
import { reportError } from '../ui/toasts.tsx';
import { narrow, useRoomForChat } from './use-room-for-chat.ts';
import { useSidebarWidth } from './use-sidebar-width.ts';
import { useView } from './view.ts';

const wide = !narrow.matches;
const listNames = { debates: 'conversation', builds: 'build', board: 'project' };

export function Panes() {
  const noDebates = useDebates(({ debates }) => debates?.length === 0);
  const view = useView();
  const builds = view === 'builds';
  const hasWork = useBuilds(
    ({ selected }) => selected?.kind === 'run' || Boolean(selected?.plan && selected.status !== 'ready'),
  );
  const hasChat = view === 'debates' && !noDebates;
  const showThird = useArtifacts(({ hidden }) => (builds ? hasWork : hasChat && !hidden));
  // A diff needs more room than a note, so each has a width of its own.
  const third = builds ? { id: 'review', size: '38%' } : { id: 'artifacts', size: wide ? 360 : 250 };
  const { defaultLayout, onLayoutChanged } = useDefaultLayout({
    id: 'panes',
    panelIds: showThird ? ['sidebar', 'chat', third.id] : ['sidebar', 'chat'],
    onlySaveAfterUserInteractions: true,
  });
  useCommand('toggle-artifacts', hasChat ? toggleArtifacts : undefined);
  useCommand('demo', () => void playDemo().catch(reportError));
  useRoomForChat();
  const { afterLayout, ...sidebar } = useSidebarWidth();

  return (
    <Group
      className="panes"
      defaultLayout={defaultLayout}
      onLayoutChanged={(layout, meta) => {
        onLayoutChanged(layout, meta);
        afterLayout(meta.isUserInteraction);
      }}
    >
      <Panel id="sidebar" {...sidebar} minSize={190} maxSize={420} groupResizeBehavior="preserve-pixel-size">
        <Sidebar />
      </Panel>
      <Separator className="pane-edge" aria-label={`Resize the ${listNames[view]} list`} />
      <Panel id="chat" minSize={380}>
        <main className="pane">
          {view === 'board' ? <BoardPane /> : builds ? <BuildPane /> : noDebates ? <Welcome /> : <ChatPane />}
        </main>
      </Panel>
      {showThird && (
        <>
          <Separator className="pane-edge" aria-label={`Resize the ${third.id}`} />
          <Panel key={third.id} id={third.id} defaultSize={third.size} minSize={220} maxSize="60%">
            {builds ? <ReviewPane /> : <ArtifactsPane />}
          </Panel>
        </>
      )}
    </Group>
  );
}
