// What the page does only in the desktop app.
import { commandIDs } from '../../core/contract/commands.ts';
import { desktop } from '../connection/desktop.ts';
import { isCoveredBySheet, useOfferedCommands } from '../ui/shortcuts.ts';
import './desktop.css';

export function joinDesktop(): void {
  const bridge = desktop;
  if (!bridge) return;
  document.documentElement.dataset.desktop = bridge.platform;
  bridge.onCommand((id) => isCoveredBySheet() || useOfferedCommands.getState()[id]?.());
  useOfferedCommands.subscribe((offered) => bridge.offerCommands(commandIDs.filter((id) => offered[id])));
}
