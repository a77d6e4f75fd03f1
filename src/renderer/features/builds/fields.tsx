import { FolderOpen } from 'lucide-react';
import { useId } from 'react';
import type { BuildOptions } from '../../../core/contract/build.ts';
import { mainRuntimes, runtimeLabels } from '../../../core/contract/runtime.ts';
import { api } from '../../connection/index.ts';
import { useHost } from '../../shell/host.ts';
import { Button } from '../../ui/button.tsx';
import { ChoiceField } from '../../ui/inputs.tsx';
import { describedByError, FieldError } from '../../ui/notes.tsx';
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

const agentChoices = mainRuntimes.map((value) => ({ value, label: runtimeLabels[value] }));
const agents = [
  { name: 'worker', label: 'Worker', placeholder: 'The first installed' },
  { name: 'reviewer', label: 'Reviewer', placeholder: 'The other vendor, if installed' },
] as const;

export type Agents = Pick<BuildOptions, 'worker' | 'reviewer'>;

interface AgentProps {
  value: Agents;
  onChange(change: Agents): void;
  errors?: Record<string, string | undefined>;
}

export function AgentFields({ value, onChange, errors = {} }: AgentProps) {
  const id = useId();
  return (
    <div className="build-agents">
      {agents.map(({ name, label, placeholder }) => (
        <div key={name} className="text-field">
          <b aria-hidden>{label}</b>
          <ChoiceField
            label={label}
            placeholder={placeholder}
            choices={agentChoices}
            value={value[name] ?? ''}
            onChange={(typed) => onChange({ [name]: typed })}
            {...describedByError(id + name, errors[`options.${name}`])}
          />
          <FieldError id={id + name} error={errors[`options.${name}`]} />
        </div>
      ))}
    </div>
  );
}
