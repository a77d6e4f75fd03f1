import { Folder, Plus, X } from 'lucide-react';
import { api } from '../../connection/index.ts';
import { useHost, useShortPath } from '../../shell/host.ts';
import { Button } from '../../ui/button.tsx';
import { FieldError } from '../../ui/notes.tsx';
import { addFolders, edit, useNewChat } from './store.ts';

function AddFolder() {
  const hasPicker = useHost((host) => host.hasFolderPicker);
  const typed = useNewChat((draft) => draft.typedFolder);
  if (hasPicker) {
    return (
      <Button icon={Plus} onClick={async () => addFolders(await api.host.pickFolders())}>
        Folder
      </Button>
    );
  }
  return (
    <input
      className="field folder-input"
      aria-label="Add a folder"
      placeholder="Type a folder, such as ~/code/app, then Enter"
      spellCheck={false}
      value={typed}
      onChange={(event) => edit({ typedFolder: event.target.value })}
      onKeyDown={(event) => event.key === 'Enter' && !event.nativeEvent.isComposing && addFolders([typed])}
    />
  );
}

export function Folders() {
  const folders = useNewChat((draft) => draft.supportFolders);
  const errors = useNewChat((draft) => draft.errors);
  const shortPath = useShortPath();
  return (
    <>
      <span className="soft label">Agents may read</span>
      <div className="stack">
        <div className="row wrap">
          {folders.map((folder, index) => (
            <span key={folder} className="chip folder" data-invalid={`supportFolders.${index}` in errors}>
              <Folder />
              <span className="cut" title={folder}>
                {shortPath(folder)}
              </span>
              <Button
                look="quiet"
                icon={X}
                label={`Remove ${folder}`}
                onClick={() => edit({ supportFolders: folders.toSpliced(index, 1) })}
              />
            </span>
          ))}
          <AddFolder />
        </div>
        {Object.entries(errors).map(
          ([path, error]) => path.startsWith('supportFolders') && <FieldError key={path} error={error} />,
        )}
      </div>
    </>
  );
}
