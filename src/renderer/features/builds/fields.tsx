import { FolderOpen } from 'lucide-react';
import { api } from '../../connection/index.ts';
import { useHost } from '../../shell/host.ts';
import { Button } from '../../ui/button.tsx';
import { TextField } from '../../ui/text-field.tsx';

interface Props {
  value: string;
  onChange(value: string): void;
  error?: string;
  first?: boolean;
  hint?: string;
}

export function RepoField(props: Props) {
  const hasPicker = useHost((host) => host.hasFolderPicker);
  async function pick() {
    const [folder] = await api.host.pickFolders();
    if (folder) props.onChange(folder);
  }
  return (
    <TextField label="Repository" placeholder="Such as ~/code/app" code {...props}>
      {hasPicker && (
        <Button icon={FolderOpen} onClick={pick}>
          Choose…
        </Button>
      )}
    </TextField>
  );
}

export const ChecksField = (props: Props) => (
  <TextField
    label="Checks"
    hint="One command a line. Blank uses those in riff.yaml, or runs none."
    placeholder="Such as npm test"
    lines={1}
    code
    {...props}
  />
);
