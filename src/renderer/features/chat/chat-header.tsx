import { PanelRight, Pause, Play, Plus, Square } from 'lucide-react';
import { useMemo } from 'react';
import { commands } from '../../../core/contract/commands.ts';
import { isDemo } from '../../../core/contract/conversation.ts';
import type { DebateSummary } from '../../../core/contract/debate-list.ts';
import { totalUsage } from '../../../core/contract/entry.ts';
import { baseName, describeState, formatUsage, plural } from '../../../core/contract/format.ts';
import { api } from '../../connection/index.ts';
import { MainHeader } from '../../shell/main-header.tsx';
import { Button } from '../../ui/button.tsx';
import { MoreMenu } from '../../ui/menu.tsx';
import { shortcutOf, useCommand } from '../../ui/shortcuts.ts';
import { reportError } from '../../ui/toasts.tsx';
import { toggleArtifacts } from '../artifacts/store.ts';
import { CastButton } from '../roles/cast.tsx';
import { debateActions } from '../sidebar/debate-actions.ts';
import { useChatActions } from './chat-actions.ts';
import type { Debate } from './store.ts';

function RunButton({ debate: { id, state, pausing, judge } }: { debate: Debate }) {
  const run = () => api.debates.run({ id });
  const stop = () => api.debates.stop({ id });
  const pause = () => api.debates.pause({ id });
  const more = () => api.debates.run({ id, more: 1 });
  const running = state.phase === 'running';
  useCommand('run', running || state.phase === 'finished' ? undefined : () => run().catch(reportError));
  useCommand('stop', running ? () => stop().catch(reportError) : undefined);
  useCommand('pause', running ? () => pause().catch(reportError) : undefined);
  useCommand('more', state.phase === 'finished' ? () => more().catch(reportError) : undefined);

  if (running) {
    return (
      <>
        {!judge.working && (
          <Button icon={Pause} title="Pause after this turn" disabled={pausing} onClick={pause}>
            {pausing ? 'Pausing…' : 'Pause'}
          </Button>
        )}
        <Button icon={Square} title={shortcutOf('stop')} onClick={stop}>
          Stop
        </Button>
      </>
    );
  }
  if (state.phase === 'finished') {
    return (
      <Button icon={Plus} onClick={more}>
        One more round
      </Button>
    );
  }
  // The card under a paused debate has the ways on.
  if (state.phase === 'paused') return null;
  return (
    <Button look="primary" icon={Play} title={shortcutOf('run')} onClick={run}>
      {state.phase === 'ready' ? 'Start' : 'Resume'}
    </Button>
  );
}

function Progress({ debate }: { debate: Debate }) {
  const { state, entries, partial, supportPaths, conversation, judge } = debate;
  const usage = useMemo(() => totalUsage([...entries, judge]), [entries, judge]);
  const [folder, ...others] = supportPaths;
  const facts = [
    isDemo(conversation) && 'Scripted demo',
    usage && !partial && formatUsage(usage),
    folder && `reads ${others.length ? plural(supportPaths.length, 'folder') : baseName(folder)}`,
  ].filter(Boolean);
  return (
    <p className="soft cut" title={facts.join(' · ')}>
      <span role="status" className={state.phase === 'paused' ? 'warn' : ''}>
        {judge.working ? 'Judging' : describeState(state)}
      </span>
      {facts.map((fact) => ` · ${fact}`)}
    </p>
  );
}

/** `debate` is absent while it loads, and where it cannot be read. */
export function ChatHeader({ summary, debate }: { summary: DebateSummary; debate?: Debate }) {
  const title = debate?.conversation.title ?? summary.title;
  const chatActions = useChatActions(debate);
  const artifactsAction = {
    label: commands['toggle-artifacts'].label,
    hint: shortcutOf('toggle-artifacts'),
    icon: PanelRight,
    run: toggleArtifacts,
  };
  return (
    <MainHeader title={title} facts={debate && <Progress debate={debate} />}>
      {debate && (
        <>
          <CastButton
            debate={debate}
            speaking={
              debate.state.phase === 'running' && !debate.judge.working ? debate.state.speakerIDs : []
            }
          />
          <RunButton key={debate.id} debate={debate} />
        </>
      )}
      <MoreMenu label="Chat actions" actions={[...chatActions, artifactsAction, ...debateActions(summary)]} />
    </MainHeader>
  );
}
