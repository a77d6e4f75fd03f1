import { Tabs } from '@base-ui/react/tabs';
import { commands } from '../../../core/contract/commands.ts';
import { FieldError, Loading, Note } from '../../ui/notes.tsx';
import { Sheet } from '../../ui/sheet.tsx';
import { AgentsTab } from './agents-tab.tsx';
import { GeneralTab } from './general-tab.tsx';
import { JudgeTab } from './judge-tab.tsx';
import { PromptTab } from './prompt-tab.tsx';
import { closeSettings, type SettingsTab, useSettings } from './store.ts';
import './settings.css';

const tabLabels: Record<SettingsTab, string> = {
  general: 'General',
  agents: 'Agents',
  prompt: 'Base prompt',
  judge: 'Judge',
};

export function SettingsSheet() {
  const { tab, settings, problems, error } = useSettings();
  const waiting = !error && <Loading />;
  return (
    <Sheet open={tab !== undefined} onClose={closeSettings} title={commands.settings.label}>
      <Tabs.Root
        className="sheet-body settings"
        value={tab ?? null}
        onValueChange={(next) => useSettings.setState({ tab: next })}
      >
        <Tabs.List className="segments" aria-label="Sections" activateOnFocus>
          {Object.entries(tabLabels).map(([value, label]) => (
            <Tabs.Tab key={value} value={value} data-autofocus={value === tab || undefined}>
              {label}
            </Tabs.Tab>
          ))}
        </Tabs.List>
        {problems?.map((problem) => (
          <Note key={problem} warning>
            {problem}
          </Note>
        ))}
        <FieldError error={error} />
        <Tabs.Panel value="general" className="stack general" tabIndex={-1}>
          {settings ? <GeneralTab settings={settings} /> : waiting}
        </Tabs.Panel>
        <Tabs.Panel value="agents" className="stack" tabIndex={-1}>
          {settings ? <AgentsTab settings={settings} /> : waiting}
        </Tabs.Panel>
        <Tabs.Panel value="prompt" className="stack" tabIndex={-1}>
          <PromptTab name="base" />
        </Tabs.Panel>
        <Tabs.Panel value="judge" className="stack judge-tab" tabIndex={-1}>
          {settings ? <JudgeTab settings={settings} /> : waiting}
        </Tabs.Panel>
      </Tabs.Root>
    </Sheet>
  );
}
