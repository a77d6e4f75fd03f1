import { Folder, Plus, X } from 'lucide-react';
import type { FieldErrors } from '../../../core/contract/errors.ts';
import { api } from '../../connection/index.ts';
import { useHost, useShortPath } from '../../shell/host.ts';
import { Button } from '../../ui/button.tsx';
import { FieldError } from '../../ui/notes.tsx';
import { type FolderDraft, withFolders } from './options.ts';
import { useDroppedPaths } from './use-dropped-paths.ts';

interface Props {
  value: FolderDraft;
  onChange(change: Partial<FolderDraft>): void;
  errors: FieldErrors;
}

function AddFolder({ value, onChange }: Omit<Props, 'errors'>) {
  const hasPicker = useHost((host) => host.hasFolderPicker);
  const typed = value.typedFolder;
  const addFolders = (added: string[]) => onChange(withFolders(value, added));
  useDroppedPaths(addFolders);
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
      onChange={(event) => onChange({ typedFolder: event.target.value })}
      onKeyDown={(event) => event.key === 'Enter' && !event.nativeEvent.isComposing && addFolders([typed])}
    />
  );
}

/** A label and a field, for a `.new-facts` grid. */
export function Folders({ value, onChange, errors }: Props) {
  const folders = value.supportFolders;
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
                onClick={() => onChange({ supportFolders: folders.toSpliced(index, 1) })}
              />
            </span>
          ))}
          <AddFolder value={value} onChange={onChange} />
        </div>
        {Object.entries(errors).map(
          ([path, error]) => path.startsWith('supportFolders') && <FieldError key={path} error={error} />,
        )}
      </div>
    </>
  );
}
