import { Plus, Settings } from 'lucide-react';
import { commands } from '../../../core/contract/commands.ts';
import type { DebateSummary } from '../../../core/contract/debate-list.ts';
import { runtimeLabels } from '../../../core/contract/runtime.ts';
import { showView, useView, viewLabels, viewNames } from '../../shell/view.ts';
import { Button } from '../../ui/button.tsx';
import { Segments } from '../../ui/inputs.tsx';
import { WithContextMenu } from '../../ui/menu.tsx';
import { Loading, Note } from '../../ui/notes.tsx';
import { PickList } from '../../ui/pick-list.tsx';
import { shortcutOf, useCommand } from '../../ui/shortcuts.ts';
import { useNow } from '../../ui/use-now.ts';
import { BoardSidebar } from '../board/lazy.tsx';
import { openNewTask } from '../board/store.ts';
import { BuildList } from '../builds/build-list.tsx';
import { openNewBuild } from '../builds/new-build-sheet.tsx';
import { useBuilds } from '../builds/store.ts';
import { openNewChat } from '../new-chat/store.ts';
import { SearchField } from '../palette/palette.tsx';
import { StatusDot } from '../runtimes/runtime-status.tsx';
import { stateLabels, useOfferedRuntimes, useRuntimes } from '../runtimes/store.ts';
import { openSettings } from '../settings/store.ts';
import { dateGroup } from './dates.ts';
import { debateActions, useDebateCommands } from './debate-actions.ts';
import { DebateItem } from './debate-item.tsx';
import { selectDebate, selectNeighbour, useDebates } from './store.ts';
import './sidebar.css';

const idOf = (debate: DebateSummary) => debate.id;

function DebateList() {
  const { debates, selected, error } = useDebates();
  const now = useNow(60_000);
  useCommand('previous-chat', selected === debates?.at(0) ? undefined : () => selectNeighbour(-1));
  useCommand('next-chat', selected === debates?.at(-1) ? undefined : () => selectNeighbour(1));
  useDebateCommands(selected);

  if (error) return <Note warning>{error}</Note>;
  if (!debates) return <Loading />;
  if (!selected) return <p className="soft no-debates">Your debates will be listed here.</p>;
  return (
    <WithContextMenu className="debate-list" actions={debateActions(selected)}>
      <PickList
        label="Conversations"
        items={debates}
        keyOf={idOf}
        selected={selected.id}
        onSelect={selectDebate}
        rowHeight={52}
        groupOf={(debate) => dateGroup(debate.updatedAt, now)}
      >
        {(debate) => <DebateItem debate={debate} now={now} />}
      </PickList>
    </WithContextMenu>
  );
}

function RuntimeLights() {
  const statuses = useRuntimes((state) => state.statuses);
  const offered = useOfferedRuntimes();
  return (
    <Button look="quiet" className="lights" onClick={() => openSettings('agents')}>
      {offered.map((runtime) => {
        const status = statuses?.find((candidate) => candidate.runtime === runtime);
        const state = status ? stateLabels[status.state] : 'Checking';
        return (
          <span key={runtime} className="row" title={state}>
            <StatusDot status={status} />
            {runtimeLabels[runtime]}
            <span className="unseen">: {state}. </span>
          </span>
        );
      })}
    </Button>
  );
}

const views = {
  debates: { name: 'Conversations', command: 'new-chat', create: openNewChat, List: DebateList },
  builds: { name: 'Builds', command: 'new-build', create: openNewBuild, List: BuildList },
  board: { name: 'Board', command: 'new-task', create: openNewTask, List: BoardSidebar },
} as const;

const buildsNeedUser = (
  <span title="A build needs you">
    {viewLabels.builds}
    <i className="dot warn" />
    <span className="unseen"> · needs you</span>
  </span>
);

export function Sidebar() {
  const view = useView();
  const { name, command, create, List } = views[view];
  const needsUser = useBuilds(
    ({ builds }) => view !== 'builds' && builds?.some(({ status }) => status === 'asking'),
  );
  useCommand('new-chat', openNewChat);
  useCommand('new-build', openNewBuild);
  useCommand('new-task', openNewTask);
  useCommand('show-debates', view === 'debates' ? undefined : () => showView('debates'));
  useCommand('show-builds', view === 'builds' ? undefined : () => showView('builds'));
  useCommand('show-board', view === 'board' ? undefined : () => showView('board'));
  useCommand('settings', () => openSettings('general'));
  return (
    <nav className="pane sidebar" aria-label={name}>
      <div className="sidebar-head row">
        <span className="brand grow">Riff</span>
        <Button look="primary" icon={Plus} title={shortcutOf(command)} onClick={create}>
          {commands[command].label}
        </Button>
      </div>
      <Segments
        aria-label="View"
        options={viewNames}
        labels={needsUser ? { ...viewLabels, builds: buildsNeedUser } : viewLabels}
        value={view}
        onChange={showView}
      />
      {view === 'debates' && <SearchField />}
      <List />
      <div className="sidebar-foot row">
        <RuntimeLights />
        <Button
          look="quiet"
          icon={Settings}
          label={commands.settings.label}
          onClick={() => openSettings('general')}
        />
      </div>
    </nav>
  );
}
