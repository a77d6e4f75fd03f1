import { FileWarning } from 'lucide-react';
import { Fragment } from 'react';
import type { DebateSummary } from '../../../core/contract/debate-list.ts';
import { useShortPath } from '../../shell/host.ts';
import { Button } from '../../ui/button.tsx';
import { Empty, Loading } from '../../ui/notes.tsx';
import { CitationSheet } from '../citations/citation-sheet.tsx';
import { Composer } from '../composer/composer.tsx';
import { SetupSheet } from '../new-chat/setup-sheet.tsx';
import { debateActions } from '../sidebar/debate-actions.ts';
import { useDebates } from '../sidebar/store.ts';
import { useEditingSetup } from './chat-actions.ts';
import { ChatHeader } from './chat-header.tsx';
import { PausedCard } from './paused-card.tsx';
import { useChat } from './store.ts';
import { Transcript } from './transcript.tsx';
import './chat.css';

function Unreadable({ summary, problem }: { summary: DebateSummary; problem: string }) {
  const shortPath = useShortPath();
  return (
    <Empty icon={FileWarning} title="This chat cannot be read">
      <p>{problem}</p>
      <p className="soft">
        Riff has changed nothing in <code>{shortPath(summary.folder)}</code>.
      </p>
      <div className="row wrap unreadable-actions">
        {debateActions(summary).map(({ label, icon, run }) => (
          <Button key={label} icon={icon} onClick={run}>
            {label}
          </Button>
        ))}
      </div>
    </Empty>
  );
}

export function ChatPane() {
  const summary = useDebates(({ selected }) => selected);
  const debate = useChat((chat) => chat.debate);
  const error = useChat((chat) => chat.error);
  const editing = useEditingSetup();
  if (!summary) return null;
  const problem = summary.readable ? error : summary.problem;

  return (
    <>
      <ChatHeader summary={summary} debate={debate} />
      {debate ? (
        <Fragment key={debate.id}>
          <Transcript debate={debate} />
          {debate.state.phase === 'paused' && (
            <PausedCard debate={debate} speakerID={debate.state.speakerID} failure={debate.state.failure} />
          )}
          <Composer debate={debate} />
          <CitationSheet />
          {editing && <SetupSheet {...debate} onClose={() => useEditingSetup.setState(false, true)} />}
        </Fragment>
      ) : problem ? (
        <Unreadable summary={summary} problem={problem} />
      ) : (
        <div className="column">
          <Loading />
        </div>
      )}
    </>
  );
}
