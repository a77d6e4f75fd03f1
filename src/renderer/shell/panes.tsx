import { Group, Panel, Separator, useDefaultLayout } from 'react-resizable-panels';
import { ArtifactsPane } from '../features/artifacts/artifacts-pane.tsx';
import { toggleArtifacts, useArtifacts } from '../features/artifacts/store.ts';
import { ChatPane } from '../features/chat/chat-pane.tsx';
import { Sidebar } from '../features/sidebar/sidebar.tsx';
import { useDebates } from '../features/sidebar/store.ts';
import { Welcome } from '../features/welcome/welcome.tsx';
import { useCommand } from '../ui/shortcuts.ts';

const wide = window.innerWidth >= 1200;

export function Panes() {
  const noDebates = useDebates(({ debates }) => debates?.length === 0);
  const showArtifacts = useArtifacts(({ hidden }) => !hidden);
  const { defaultLayout, onLayoutChanged } = useDefaultLayout({
    id: 'panes',
    panelIds: showArtifacts ? ['sidebar', 'chat', 'artifacts'] : ['sidebar', 'chat'],
    onlySaveAfterUserInteractions: true,
  });
  useCommand('toggle-artifacts', toggleArtifacts);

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
      <Separator className="pane-edge" aria-label="Resize the conversation list" />
      <Panel id="chat" minSize={380}>
        <main className="pane">{noDebates ? <Welcome /> : <ChatPane />}</main>
      </Panel>
      {showArtifacts && (
        <>
          <Separator className="pane-edge" aria-label="Resize the artifacts" />
          <Panel id="artifacts" defaultSize={wide ? 360 : 250} minSize={220} maxSize="60%">
            <ArtifactsPane />
          </Panel>
        </>
      )}
    </Group>
  );
}
