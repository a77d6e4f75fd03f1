import { Group, Panel, Separator, useDefaultLayout } from 'react-resizable-panels';
import { ArtifactsPane } from '../features/artifacts/artifacts-pane.tsx';
import { toggleArtifacts, useArtifacts } from '../features/artifacts/store.ts';
import { BoardPane } from '../features/board/lazy.tsx';
import { BuildPane } from '../features/builds/build-pane.tsx';
import { ReviewPane } from '../features/builds/review-pane.tsx';
import { ChatPane } from '../features/chat/chat-pane.tsx';
import { Sidebar } from '../features/sidebar/sidebar.tsx';
import { useDebates } from '../features/sidebar/store.ts';
import { Welcome } from '../features/welcome/welcome.tsx';
import { useCommand } from '../ui/shortcuts.ts';
import { useView } from './view.ts';

const wide = window.innerWidth >= 1200;
const listNames = { debates: 'conversation', builds: 'build', board: 'project' };

export function Panes() {
  const noDebates = useDebates(({ debates }) => debates?.length === 0);
  const view = useView();
  const builds = view === 'builds';
  const showThird = useArtifacts(({ hidden }) => builds || (view === 'debates' && !hidden));
  const { defaultLayout, onLayoutChanged } = useDefaultLayout({
    id: 'panes',
    panelIds: showThird ? ['sidebar', 'chat', 'artifacts'] : ['sidebar', 'chat'],
    onlySaveAfterUserInteractions: true,
  });
  useCommand('toggle-artifacts', view === 'debates' ? toggleArtifacts : undefined);

  return (
    <Group className="panes" defaultLayout={defaultLayout} onLayoutChanged={onLayoutChanged}>
      <Panel
        id="sidebar"
        defaultSize={wide ? 268 : 210}
        minSize={190}
        maxSize={420}
        groupResizeBehavior="preserve-pixel-size"
      >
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
          <Separator className="pane-edge" aria-label={`Resize the ${builds ? 'review' : 'artifacts'}`} />
          <Panel id="artifacts" defaultSize={wide ? 360 : 250} minSize={220} maxSize="60%">
            {builds ? <ReviewPane /> : <ArtifactsPane />}
          </Panel>
        </>
      )}
    </Group>
  );
}
