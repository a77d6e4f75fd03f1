import { create } from 'zustand';
import { messageOf } from '../../../core/contract/errors.ts';
import { cliPathsSchema, type Settings, type SettingsView } from '../../../core/contract/settings.ts';
import { api } from '../../connection/index.ts';
import { loadRuntimes } from '../runtimes/store.ts';

const THEME_KEY = 'riff.theme';

export type SettingsTab = 'general' | 'agents' | 'prompt' | 'judge';

interface SettingsState extends Partial<SettingsView> {
  /** Absent while the sheet is closed. */
  tab?: SettingsTab;
  error?: string;
}

export const useSettings = create<SettingsState>(() => ({}));

function applyTheme(theme: string): void {
  document.documentElement.dataset.theme = theme;
  // Remembered here too, so that the first frame has it before the core has answered.
  localStorage.setItem(THEME_KEY, theme);
}

applyTheme(localStorage.getItem(THEME_KEY) ?? 'system');
useSettings.subscribe(({ settings }) => settings && applyTheme(settings.theme));

export const loadSettings = async () => useSettings.setState(await api.settings.get());

const showError = (error: unknown) => useSettings.setState({ error: messageOf(error) });

export function openSettings(tab: SettingsTab): void {
  useSettings.setState({ tab, error: undefined });
  loadSettings().catch(showError);
}

export const closeSettings = () => useSettings.setState({ tab: undefined });

export async function updateSettings(change: Partial<Settings>): Promise<void> {
  try {
    useSettings.setState({ ...(await api.settings.update(change)), error: undefined });
    if ('useApiKey' in change || Object.keys(change).some((name) => name in cliPathsSchema.shape))
      await loadRuntimes();
  } catch (error) {
    showError(error);
  }
}
