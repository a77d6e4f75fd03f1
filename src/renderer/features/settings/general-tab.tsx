import type { ReactNode } from 'react';
import { commandIDs, commands } from '../../../core/contract/commands.ts';
import { preferencesSchema, type Settings } from '../../../core/contract/settings.ts';
import { useHost } from '../../shell/host.ts';
import { Segments, Toggle } from '../../ui/inputs.tsx';
import { shortcutOf } from '../../ui/shortcuts.ts';
import { updateSettings } from './store.ts';

const themeLabels = { system: 'System', light: 'Light', dark: 'Dark' };

export const Explained = ({ title, children }: { title: string; children: ReactNode }) => (
  <span className="explained grow">
    <b>{title}</b> <span className="soft">{children}</span>
  </span>
);

export function GeneralTab({ settings }: { settings: Settings }) {
  const version = useHost((host) => host.version);
  return (
    <>
      <div className="row">
        <Explained title="Theme">System follows your computer’s light or dark setting.</Explained>
        <Segments
          aria-label="Theme"
          options={preferencesSchema.shape.theme.options}
          labels={themeLabels}
          value={settings.theme}
          onChange={(theme) => updateSettings({ theme })}
        />
      </div>
      <Toggle
        checked={settings.resumeAfterLimit}
        onChange={(resumeAfterLimit) => updateSettings({ resumeAfterLimit })}
      >
        <Explained title="Resume after a usage limit">
          Wait for the limit to reset and go on, instead of pausing until you return.
        </Explained>
      </Toggle>
      <section className="stack" aria-label="Shortcuts">
        <b>Shortcuts</b>
        <dl className="shortcuts">
          {commandIDs.filter(shortcutOf).map((id) => (
            <div key={id} className="row">
              <dt className="grow">{commands[id].label}</dt>
              <dd>
                <kbd className="chip">{shortcutOf(id)}</kbd>
              </dd>
            </div>
          ))}
        </dl>
      </section>
      <p className="soft">Riff {version}</p>
    </>
  );
}
