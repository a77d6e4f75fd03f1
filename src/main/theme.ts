import { nativeTheme } from 'electron';
import type { Riff } from '../core/api/riff.ts';

/** Keeps the title bar, menus and dialogs in the theme chosen in Settings. */
export async function followTheme({ settings }: Riff): Promise<void> {
  async function apply() {
    nativeTheme.themeSource = (await settings.read()).settings.theme;
  }
  settings.onChange(() => void apply().catch(console.error));
  await apply();
}
