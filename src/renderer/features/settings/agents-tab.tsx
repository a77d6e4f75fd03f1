import { useState } from 'react';
import { runtimeLabels } from '../../../core/contract/runtime.ts';
import type { Settings } from '../../../core/contract/settings.ts';
import { useHost, useShortPath } from '../../shell/host.ts';
import { Toggle } from '../../ui/inputs.tsx';
import { FieldError, Loading, WithCode } from '../../ui/notes.tsx';
import { CheckAgain, RuntimeCard } from '../runtimes/runtime-status.tsx';
import { useRuntimes } from '../runtimes/store.ts';
import { Explained } from './general-tab.tsx';
import { updateSettings } from './store.ts';

interface PathProps {
  name: 'cliPath' | 'claudePath' | 'codexPath';
  label: string;
  placeholder: string;
  settings: Settings;
}

/** Saves on Enter, on Escape and on leaving the field. */
function PathField({ name, label, placeholder, settings }: PathProps) {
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

export function AgentsTab({ settings }: { settings: Settings }) {
  const { statuses, error } = useRuntimes();
  const separator = useHost(({ platform }) => (platform === 'win32' ? 'semicolons' : 'colons'));
  const shortPath = useShortPath();

  return (
    <>
      <FieldError error={error} />
      {!statuses && !error && <Loading />}
      {statuses?.map((status) => (
        <RuntimeCard key={status.runtime} status={status}>
          <dl className="facts">
            {status.billing && (
              <>
                <dt>Billed to</dt>
                <dd>{status.billing}</dd>
              </>
            )}
            {status.state !== 'missing' && (
              <>
                <dt>Confined by</dt>
                <dd>
                  <WithCode text={status.sandbox} />
                </dd>
              </>
            )}
            <dt>Path</dt>
            <dd>
              <PathField
                name={`${status.runtime}Path`}
                label={`${runtimeLabels[status.runtime]} path`}
                placeholder={status.path ? shortPath(status.path) : 'If it is installed, type where'}
                settings={settings}
              />
            </dd>
          </dl>
        </RuntimeCard>
      ))}
      <div className="row search-path">
        <span className="soft">Search path</span>
        <PathField
          name="cliPath"
          label="Search path"
          placeholder={`Folders to search before PATH, joined by ${separator}`}
          settings={settings}
        />
        <CheckAgain />
      </div>
      <Toggle checked={settings.useApiKey} onChange={(useApiKey) => updateSettings({ useApiKey })}>
        <Explained title="Bill an API key even when signed in">
          Where a CLI has both a sign-in and a key in the environment, Riff uses the sign-in unless this is
          on.
        </Explained>
      </Toggle>
    </>
  );
}
