import { AppWindow, BookmarkPlus, FolderOpen, Pencil, Trash2 } from 'lucide-react';
import { create } from 'zustand';
import { type CommandID, commands } from '../../../core/contract/commands.ts';
import type { DebateSummary } from '../../../core/contract/debate-list.ts';
import { debateHash } from '../../../core/contract/desktop.ts';
import { api } from '../../connection/index.ts';
import type { MenuAction } from '../../ui/menu.tsx';
import { shortcutOf, useCommand } from '../../ui/shortcuts.ts';
import { reportError } from '../../ui/toasts.tsx';
import { exportActions } from '../share/export.ts';
import { askForTemplateName } from '../share/save-template.tsx';

/** The debate that a sheet is asking about. */
export const useAsking = create<{ rename?: DebateSummary; remove?: DebateSummary }>(() => ({}));

const named = (id: CommandID) => ({ label: commands[id].label, hint: shortcutOf(id) });

export const debateActions = (debate: DebateSummary): MenuAction[] => [
  ...(debate.readable
    ? [
        {
          ...named('new-window'),
          icon: AppWindow,
          run: () => void window.open(`/${debateHash(debate.id)}`, '_blank', 'noopener'),
        },
        { ...named('rename'), icon: Pencil, run: () => useAsking.setState({ rename: debate }) },
        { ...named('save-template'), icon: BookmarkPlus, run: () => askForTemplateName(debate) },
        ...exportActions(debate.id),
      ]
    : []),
  {
    ...named('reveal'),
    icon: FolderOpen,
    run: () => void api.debates.reveal({ id: debate.id }).catch(reportError),
  },
  { ...named('delete'), icon: Trash2, run: () => useAsking.setState({ remove: debate }) },
];

/** Offers what the chat's menu holds to the keyboard and the palette too. */
export function useDebateCommands(debate: DebateSummary | undefined): void {
  const actions = debate ? debateActions(debate) : [];
  const runOf = (id: CommandID) => actions.find(({ label }) => label === commands[id].label)?.run;
  useCommand('new-window', runOf('new-window'));
  useCommand('rename', runOf('rename'));
  useCommand('save-template', runOf('save-template'));
  useCommand('export-md', runOf('export-md'));
  useCommand('export-html', runOf('export-html'));
  useCommand('export-json', runOf('export-json'));
  useCommand('reveal', runOf('reveal'));
  useCommand('delete', runOf('delete'));
}
