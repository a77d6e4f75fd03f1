import { useState } from 'react';
import type { cliPathsSchema, Settings } from '../../../core/contract/settings.ts';
import { updateSettings } from './store.ts';

interface PathProps {
  name: keyof typeof cliPathsSchema.shape;
  label: string;
  placeholder: string;
  settings: Settings;
}

/** Saves on Enter, on Escape and on leaving the field. */
export function PathField({ name, label, placeholder, settings }: PathProps) {
  const [typed, setTyped] = useState<string>();
  const save = () => {
    if (typed !== undefined && typed.trim() !== settings[name]) void updateSettings({ [name]: typed.trim() });
  };
  return (
    <input
      className="field"
      aria-label={label}
      placeholder={placeholder}
      spellCheck={false}
      value={typed ?? settings[name]}
      onChange={(event) => setTyped(event.target.value)}
      onBlur={save}
      onKeyDown={({ key }) => (key === 'Enter' || key === 'Escape') && save()}
    />
  );
}
