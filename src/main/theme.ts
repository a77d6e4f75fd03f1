import { nativeTheme } from 'electron';
import type { Riff } from '../core/api/riff.ts';
import { logFault } from './log.ts';

/** Keeps the title bar, menus and dialogs in the theme chosen in Settings. */
export async function followTheme({ settings }: Riff): Promise<void> {
  async function apply() {
    nativeTheme.themeSource = (await settings.read()).settings.theme;
  }
  settings.onChange(() => void apply().catch((error) => logFault('theme-not-applied', error)));
  await apply();
}
