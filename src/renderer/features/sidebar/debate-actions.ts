import { FolderOpen, Pencil, Trash2 } from 'lucide-react';
import { create } from 'zustand';
import { type CommandID, commands } from '../../../core/contract/commands.ts';
import type { DebateSummary } from '../../../core/contract/debate-list.ts';
import { api } from '../../connection/index.ts';
import type { MenuAction } from '../../ui/menu.tsx';
import { shortcutOf } from '../../ui/shortcuts.ts';
import { reportError } from '../../ui/toasts.tsx';

/** The debate that a sheet is asking about. */
export const useAsking = create<{ rename?: DebateSummary; remove?: DebateSummary }>(() => ({}));

const named = (id: CommandID) => ({ label: commands[id].label, hint: shortcutOf(id) });

export const debateActions = (debate: DebateSummary): MenuAction[] => [
  ...(debate.readable
    ? [{ ...named('rename'), icon: Pencil, run: () => useAsking.setState({ rename: debate }) }]
    : []),
  {
    ...named('reveal'),
    icon: FolderOpen,
    run: () => void api.debates.reveal({ id: debate.id }).catch(reportError),
  },
  { ...named('delete'), icon: Trash2, run: () => useAsking.setState({ remove: debate }) },
];
