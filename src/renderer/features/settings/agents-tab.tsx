import { runtimeLabels } from '../../../core/contract/runtime.ts';
import { programSetting, type Settings } from '../../../core/contract/settings.ts';
import { useHost, useShortPath } from '../../shell/host.ts';
import { Toggle } from '../../ui/inputs.tsx';
import { FieldError, Loading, WithCode } from '../../ui/notes.tsx';
import { CheckAgain, RuntimeCard } from '../runtimes/runtime-status.tsx';
import { mainStatuses, useRuntimes } from '../runtimes/store.ts';
import { Explained } from './general-tab.tsx';
import { OtherAgents } from './other-agents.tsx';
import { PathField } from './path-field.tsx';
import { updateSettings } from './store.ts';

export function AgentsTab({ settings }: { settings: Settings }) {
  const { statuses, error } = useRuntimes();
  const separator = useHost(({ platform }) => (platform === 'win32' ? 'semicolons' : 'colons'));
  const shortPath = useShortPath();

  return (
    <>
      <FieldError error={error} />
      {!statuses && !error && <Loading />}
      {mainStatuses(statuses).map((status) => (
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
                name={programSetting(status.runtime)}
                label={`${runtimeLabels[status.runtime]} path`}
                placeholder={status.path ? shortPath(status.path) : 'If it is installed, type where'}
                settings={settings}
              />
            </dd>
          </dl>
        </RuntimeCard>
      ))}
      {statuses && <OtherAgents statuses={statuses} settings={settings} />}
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
