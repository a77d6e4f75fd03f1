import { Files } from 'lucide-react';
import { useMemo } from 'react';
import type { Artifact } from '../../../core/contract/debate-view.ts';
import type { Entry } from '../../../core/contract/entry.ts';
import { plural } from '../../../core/contract/format.ts';
import { Empty } from '../../ui/notes.tsx';
import { PickList } from '../../ui/pick-list.tsx';
import { type Debate, seatOf, useChat } from '../chat/store.ts';
import { seatColour } from '../roles/face.tsx';
import { artifactName, formatSize, lastWriters } from './files.ts';
import { Reader } from './reader.tsx';
import { showArtifact, useArtifacts } from './store.ts';
import './artifacts.css';

const pathOf = (artifact: Artifact) => artifact.path;

function ArtifactItem({ debate, artifact, entry }: { debate: Debate; artifact: Artifact; entry?: Entry }) {
  const name = artifactName(artifact.path);
  // A file is listed as soon as it is written, before the turn that wrote it has an entry.
  const writingID = useChat(
    ({ live }) =>
      live.find(({ tools }) =>
        tools.some(
          ({ kind, target }) => kind === 'write' && target.replaceAll('\\', '/').endsWith(artifact.path),
        ),
      )?.speakerID,
  );
  const seat = seatOf(debate, writingID ?? entry?.speakerID ?? '');
  const written = entry ? `${entry.speakerName} · turn ${entry.turn}` : formatSize(artifact.size);
  return (
    <div className="artifact row" style={seatColour(seat)} title={name}>
      <i className="dot" />
      <span className="grow cut">{name}</span>
      <span className="soft cut">
        {writingID ? `${debate.conversation.agents[seat]?.name} · this turn` : written}
      </span>
    </div>
  );
}

function Artifacts({ debate }: { debate: Debate }) {
  const { id, artifacts, entries } = debate;
  const writers = useMemo(() => lastWriters(entries), [entries]);
  const picked = useArtifacts((state) => state.picked[id]);
  const shown = artifacts.find(({ path }) => path === picked) ?? artifacts[0];
  if (!shown) return <NoArtifacts />;

  return (
    <>
      <PickList
        label="Files"
        items={artifacts}
        keyOf={pathOf}
        selected={shown.path}
        onSelect={(path) => showArtifact(id, path)}
        rowHeight={35}
      >
        {(artifact) => (
          <ArtifactItem debate={debate} artifact={artifact} entry={writers.get(artifact.path)} />
        )}
      </PickList>
      <Reader
        key={shown.path}
        chatID={id}
        artifact={shown}
        // A newer file must not take the place of one that is being read.
        onRead={() => picked === shown.path || showArtifact(id, shown.path)}
      />
    </>
  );
}

const NoArtifacts = () => (
  <Empty icon={Files} title="No files yet">
    <p>Plans, tables and code that the agents write appear here.</p>
  </Empty>
);

export function ArtifactsPane() {
  const debate = useChat((chat) => chat.debate);
  const count = debate?.artifacts.length ?? 0;
  return (
    <aside className="pane artifacts" aria-label="Artifacts">
      <div className="pane-head row">
        <h2 className="grow">Artifacts</h2>
        {count > 0 && <span className="soft">{plural(count, 'file')}</span>}
      </div>
      {debate && <Artifacts key={debate.id} debate={debate} />}
    </aside>
  );
}
