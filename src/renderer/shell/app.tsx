import { CircleAlert, KeyRound, Unplug } from 'lucide-react';
import { messageOf } from '../../core/contract/errors.ts';
import { useConnection } from '../connection/index.ts';
import { NewBuildSheet } from '../features/builds/new-build-sheet.tsx';
import { PlanSheet } from '../features/builds/plan-sheet.tsx';
import { NewChatSheet } from '../features/new-chat/new-chat-sheet.tsx';
import { Palette } from '../features/palette/palette.tsx';
import { SettingsSheet } from '../features/settings/settings-sheet.tsx';
import { SaveTemplateSheet } from '../features/share/save-template.tsx';
import { DebateSheets } from '../features/sidebar/debate-sheets.tsx';
import { useDebates } from '../features/sidebar/store.ts';
import { Boundary } from '../ui/boundary.tsx';
import { Button } from '../ui/button.tsx';
import { Empty } from '../ui/notes.tsx';
import { Toasts } from '../ui/toasts.tsx';
import { Panes } from './panes.tsx';
import './shell.css';

const openTheLink = (
  <>
    Open the link that <code>riff ui</code> printed.
  </>
);

function ConnectionBanner() {
  const status = useConnection((connection) => connection.status);
  return (
    <div role="status">
      {(status === 'lost' || status === 'unauthorized') && (
        <p className="banner row">
          <Unplug />
          <span>
            {status === 'lost' ? (
              <>
                Connection lost. Reconnecting… Is <code>riff ui</code> still running?
              </>
            ) : (
              <>This tab’s link has expired. {openTheLink}</>
            )}
          </span>
        </p>
      )}
    </div>
  );
}

const crashed = (error: unknown) => (
  <main className="pane">
    <Empty icon={CircleAlert} title="The window ran into a fault">
      <p>Your debates are safe, and any that are running go on. {messageOf(error)}</p>
      <Button onClick={() => location.reload()}>Reload</Button>
    </Empty>
  </main>
);

export function App() {
  const refused = useConnection(({ status }) => status === 'unauthorized');
  const loaded = useDebates(({ debates }) => debates !== undefined);
  if (refused && !loaded) {
    return (
      <main className="pane">
        <Empty icon={KeyRound} title="This tab has no access to Riff">
          <p>{openTheLink}</p>
        </Empty>
      </main>
    );
  }
  return (
    <Boundary fallback={crashed}>
      <div className="pane">
        <ConnectionBanner />
        <Panes />
      </div>
      <NewChatSheet />
      <NewBuildSheet />
      <PlanSheet />
      <SettingsSheet />
      <DebateSheets />
      <SaveTemplateSheet />
      <Palette />
      <Toasts />
    </Boundary>
  );
}
